"""The second paper's claims. Only its 35 types count."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd

from phonovar.evaluation.intervals import interval, simultaneous
from phonovar.evaluation.scores import DURATIONS
from phonovar.evaluation.uncertainty import ScoreDraws
from phonovar.models.topology import ModelType
from phonovar.papers import rules
from phonovar.papers.rules import Claim, Outcome, Untestable, worded
from phonovar.segments import CLASSES

PAPER_TYPES = """V1 V1f V2 V4 V8 V16 V32 E2s1 E3s1 E4s1 E2s3 E2s4 L2s11 L2s21 L2s22 L2s33 L3s111
L3s211 L3s121 L3s221 L3s212 L3s222 L3s321 L3s332 L3s323 L3s333 L4s1111 L4s2222 S3s111 S3s222
S3s333 S4s1111 S4s2112 S4s2222 S5s22122""".split()
PAPER_STRUCTURES = "VELS"
# The same components, with the smaller state last or in the middle.
EARLY_AGAINST_LATE = [("L3s221", "L3s212"), ("L3s332", "L3s323")]
CLASS_ORDER = ["VO", "NA", "AP", "FR", "PL"]
# Skips can show an advantage only on segments too short for a three-state model without them.
LEAST_BRIEF = 0.1


def claims(scores: ScoreDraws, anova: pd.DataFrame) -> Iterator[Claim]:
    def for_each(
        classes: dict[str, str],
        claim: str,
        judge: Callable[..., Outcome],
        evidence: str = "means/ALL",
    ) -> Iterator[Claim]:
        for bpc, paper in classes.items():
            yield (
                f"{claim}: {CLASSES[bpc]}",
                paper,
                partial(judge, scores, bpc),
                f"identification/{evidence}.csv",
            )

    def alike(classes: Sequence[str], paper: str) -> dict[str, str]:
        return dict.fromkeys(classes, paper)

    every, others = list(CLASSES), ["AP", "FR", "PL", "VO"]
    yield from for_each(
        alike(every, "not significant"), "Structure has no effect", no_structure_effect
    )
    yield from for_each(
        alike(others, "p < 0.012"),
        "Type has an effect within each structure",
        partial(type_effect, anova),
        "anova",
    )
    yield from for_each(
        {"NA": "not significant"}, "Type has no effect within a structure", no_type_effect
    )
    yield from for_each(
        alike(["FR", "NA", "PL", "VO"], "better in general"),
        "More states beat more components at an equal total",
        more_states,
    )
    yield from for_each(
        alike(["AP", "FR", "VO"], "better"),
        "Components in the initial and medial states beat those in the final one",
        early_components,
    )
    yield from for_each(
        {"FR": "V1f 0.706", "PL": "V1f 0.635"}, "V1f is best", partial(is_best, "V1f", "ALL")
    )
    left_to_right = {"AP": "L3s333 0.818", "NA": "preferable", "VO": "L3s333 0.915"}
    yield from for_each(left_to_right, "A left-to-right type is best", partial(is_best, "L", "ALL"))
    yield from for_each(
        alike(every, "best in every class"),
        "A type with skips is best on short segments",
        skips_best,
        "means/SHORT",
    )
    longer = alike(every, "better") | {"FR": "0.752 against 0.535", "VO": "0.969 against 0.792"}
    yield from for_each(
        longer, "Long segments score higher than short ones", longer_better, "means/LONG"
    )
    order = "Vowels score highest, then nasals, approximants, fricatives and plosives"
    yield (
        order,
        "0.915, 0.834, 0.818, 0.706, 0.635",
        partial(class_order, scores),
        "identification/best.csv",
    )


def no_structure_effect(scores: ScoreDraws, bpc: str) -> Outcome:
    means = np.column_stack([_draws(scores, bpc, _types(s)).mean(axis=1) for s in PAPER_STRUCTURES])
    found = ", ".join(f"{s} {mean:.3f}" for s, mean in zip(PAPER_STRUCTURES, means[0], strict=True))
    gaps = simultaneous(rules.pairwise(means))
    found += f"; largest difference {worded(rules.largest(gaps))}"
    return Outcome(
        found, rules.no_effect(gaps), "Holds if every difference of means lies within ±0.02."
    )


def type_effect(anova: pd.DataFrame, scores: ScoreDraws, bpc: str) -> Outcome:
    gaps = [simultaneous(rules.pairwise(_draws(scores, bpc, _types(s)))) for s in PAPER_STRUCTURES]
    flattest = min(map(rules.largest, gaps), key=lambda gap: float(gap.estimate))
    own = anova[anova.bpc == bpc].set_index("effect").p_corrected
    p_values = own.reindex([f"type within {s}" for s in PAPER_STRUCTURES]).fillna(1)
    found = ", ".join(f"{s} p = {p:.2g}" for s, p in zip(PAPER_STRUCTURES, p_values, strict=True))
    found += f"; the types of the most even structure span {worded(flattest)}"
    absent = rules.HOLDS in map(rules.no_effect, gaps)
    verdict = rules.verdict((p_values < 0.05).all() and not absent, absent)
    return Outcome(found, verdict, "Holds if every corrected p is under 0.05.")


def no_type_effect(scores: ScoreDraws, bpc: str) -> Outcome:
    gaps = simultaneous(
        np.hstack([rules.pairwise(_draws(scores, bpc, _types(s))) for s in PAPER_STRUCTURES])
    )
    found = f"largest difference {worded(rules.largest(gaps))}"
    return Outcome(found, rules.no_effect(gaps), "Holds if every difference lies within ±0.02.")


def more_states(scores: ScoreDraws, bpc: str) -> Outcome:
    types = {name: ModelType.parse(name) for name in _types("L") + _types("S")}
    pairs = [
        (a, b)
        for (a, x), (b, y) in permutations(types.items(), 2)
        if a[0] == b[0] and sum(x.components) == sum(y.components) and x.states > y.states
    ]
    note = f"Mean of {len(pairs)} pairs. Segments too short for a type count as ties."
    return _beats(scores, bpc, pairs, note)


def early_components(scores: ScoreDraws, bpc: str) -> Outcome:
    note = "; ".join(f"{a} against {b}" for a, b in EARLY_AGAINST_LATE) + "."
    return _beats(scores, bpc, EARLY_AGAINST_LATE, note)


def is_best(prefix: str, duration: str, scores: ScoreDraws, bpc: str) -> Outcome:
    groups = [_types(prefix), [name for name in PAPER_TYPES if not name.startswith(prefix)]]
    draws = [_draws(scores, bpc, names, duration) for names in groups]
    tops = [f"{n[d[0].argmax()]} {d[0].max():.3f}" for n, d in zip(groups, draws, strict=True)]
    verdict, lead = rules.best(*draws)
    return Outcome(f"{tops[0]}; best rival {tops[1]}; lead {worded(lead)}", verdict)


def skips_best(scores: ScoreDraws, bpc: str) -> Outcome:
    outcome = is_best("S", "SHORT", scores, bpc)
    if (brief := scores.brief[list(scores.classes).index(bpc)]) < LEAST_BRIEF:
        note = f"{rules.UNTESTABLE}{brief:.0%} of the short segments have under 3 frames."
        return Outcome(outcome.found, rules.OPEN, note)
    return outcome


def longer_better(scores: ScoreDraws, bpc: str) -> Outcome:
    # Types that can produce any segment, or the ties on short ones would decide it.
    names = [name for name in _types("V") + _types("E") if name in scores.models] or ["V1"]
    long, short = (_draws(scores, bpc, names, duration) for duration in ("LONG", "SHORT"))
    gain = interval((long - short).mean(axis=1))
    return Outcome(worded(gain), rules.above_zero(gain), "Mean of the V and E types.")


def class_order(scores: ScoreDraws) -> Outcome:
    tops = np.column_stack([_draws(scores, bpc, PAPER_TYPES).max(axis=1) for bpc in CLASS_ORDER])
    found = ", ".join(f"{bpc} {top:.3f}" for bpc, top in zip(CLASS_ORDER, tops[0], strict=True))
    leads = simultaneous(rules.pairwise(tops))
    found += f"; least lead in that order {worded(rules.one(leads, leads.estimate.argmin()))}"
    return Outcome(found, rules.above_zero(leads), "Each class's best type.")


def _beats(scores: ScoreDraws, bpc: str, pairs: list[tuple[str, str]], note: str) -> Outcome:
    first, second = (_draws(scores, bpc, names) for names in zip(*pairs, strict=True))
    gain = interval((first - second).mean(axis=1))
    return Outcome(worded(gain), rules.above_zero(gain), note)


def _types(prefix: str) -> list[str]:
    return [name for name in PAPER_TYPES if name.startswith(prefix)]


def _draws(scores: ScoreDraws, bpc: str, names: Sequence[str], duration: str = "ALL") -> np.ndarray:
    classes, models = list(scores.classes), list(scores.models)
    if bpc not in classes:
        raise Untestable(f"the {CLASSES[bpc]} were not analysed")
    if absent := [name for name in names if name not in models]:
        raise Untestable(f"it needs type {absent[0]}")
    own = scores.draws[classes.index(bpc), DURATIONS.index(duration)]
    draws = own[:, [models.index(name) for name in names]]
    if np.isnan(draws[0]).any():
        raise Untestable(f"too little data for type {names[np.isnan(draws[0]).argmax()]}")
    if np.isnan(draws).any():
        raise Untestable("too few test sentences for an interval")
    return draws
