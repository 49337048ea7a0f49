"""The first paper's claims."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from phonovar.evaluation import intervals
from phonovar.names import cell_keys
from phonovar.papers import rules
from phonovar.papers.rules import Claim, Outcome, Untestable, worded
from phonovar.variance.quantisation import DISTANCES
from phonovar.variance.tables import REGULAR_STOPS

LEAST_CELLS = 4
# Past these, a seeded sample stands in: cells whose draws are held, and pairs of cells.
MOST_CELLS, MOST_WORD_PAIRS, MOST_SPEAKER_PAIRS = 1000, 2000, 100_000


def joined(
    cells: pd.DataFrame, rows: list[dict[str, Any]], draws: Iterable[np.ndarray]
) -> pd.DataFrame:
    """cells.csv with each cell's reliability, and the draws of those that have an interval."""
    keys, own = cell_keys(cells), pd.Series([None] * len(rows), dtype=object)
    places = [i for i, row in enumerate(rows) if "low" in row]
    ranks = np.random.default_rng(0).permutation(len(places))
    for place, rank, drawn in zip(places, ranks, draws, strict=True):
        own.at[place] = drawn.copy() if rank < MOST_CELLS else None
    assessed = pd.DataFrame(rows, columns=[*keys, "kept_distance", "kept_uniform"])
    return cells.merge(
        assessed.assign(draws=own, sampled=len(places) > MOST_CELLS), "left", on=keys
    )


def claims(cells: pd.DataFrame, vq: np.ndarray, paper: pd.DataFrame) -> Iterator[Claim]:
    for claim, printed, test, evidence in _claims(cells, vq, paper):
        yield claim, printed, test, f"variance/{evidence}.csv"


def _claims(cells: pd.DataFrame, vq: np.ndarray, paper: pd.DataFrame) -> Iterator[Claim]:
    total, cells = len(cells), cells.dropna(subset="repetition_percent")
    grown = cells[cells.stop_reason == "hotelling"]
    # A cell that ran out of frames has too few states, and so too large a share.
    sound = cells[cells.stop_reason.isin(REGULAR_STOPS)]

    def on(own: pd.DataFrame, test: Callable[..., Outcome], *more: Any) -> Callable[[], Outcome]:
        return lambda: _counting(test(own, *more), len(own), total)

    yield (
        "State counts lie in the range of Table 1",
        _range(paper.states),
        on(grown, in_range, paper, "states"),
        "table1",
    )
    yield (
        "Shares of repetition variance lie in the range of Table 2",
        _range(paper.repetition_percent),
        on(sound, in_range, paper, "repetition_percent"),
        "table2",
    )
    under = paper.repetition_percent < 50
    yield (
        "Repetition variance is under half of global variance in nearly every cell",
        f"{under.sum()} of {len(under)}",
        on(sound, under_half, under.mean()),
        "table2",
    )
    yield (
        "Global and repetition variance curves differ in shape",
        "Figure 2",
        on(sound, shapes_within),
        "coefficients",
    )
    yield (
        "Global variance curves differ in shape between words",
        "Figure 2",
        on(sound, shapes_between),
        "coefficients",
    )
    yield "More dynamics give more states", "stated", on(grown, dynamics), "table1"
    yield (
        "A speaker can have higher global but lower repetition variance than another",
        "KR against AH, on how",
        on(sound, reversal),
        "cells",
    )
    yield (
        "The distance-based first segmentation starts closer to the final model than a uniform one",
        "suggested",
        on(sound, closer_start),
        "intervals",
    )
    for rival in ("global variance", "Euclidean"):
        name = "one global variance" if rival == "global variance" else "Euclidean distance"
        yield (
            f"Codeword variances beat {name} in VQ identification",
            "suggested",
            partial(codewords, vq, rival),
            "vq",
        )


def in_range(cells: pd.DataFrame, paper: pd.DataFrame, column: str) -> Outcome:
    inside = _enough(cells)[column].between(paper[column].min(), paper[column].max())
    share = intervals.proportion(inside.to_numpy(bool))
    verdict = rules.most(share)
    found = f"{_range(cells[column])}; {inside.sum()} of {len(inside)} in range: {worded(share, 2)}"
    if len(cells.merge(paper, on=["speaker", "word"])) == len(cells):
        return Outcome(found, verdict)
    note = "Other words and speakers can agree with the table, but cannot refute its entries."
    return Outcome(found, verdict if verdict == rules.HOLDS else rules.OPEN, note)


def under_half(cells: pd.DataFrame, papers: float) -> Outcome:
    under = (_enough(cells).repetition_percent < 50).to_numpy()
    share = intervals.proportion(under)
    found = f"{under.sum()} of {len(under)}: {worded(share, 2)}"
    return Outcome(found, rules.most(share, papers), f"Against the paper's {papers:.2f}.")


def shapes_within(cells: pd.DataFrame) -> Outcome:
    shapes = map(_shape, _enough(cells := cells.dropna(subset="draws")).itertuples())
    return _differ((draws[:, 0] - draws[:, 1] for draws in shapes), "cells", _sampled(cells))


def shapes_between(cells: pd.DataFrame) -> Outcome:
    cells = cells.dropna(subset="draws")
    pairs, sampled = _pairs(cells, "speaker", "word", MOST_WORD_PAIRS)
    if len(pairs) < LEAST_CELLS:
        raise Untestable("too few pairs of one speaker's words")
    shapes = [_shape(cell)[:, 0].astype(np.float32) for cell in cells.itertuples()]
    return _differ((shapes[a] - shapes[b] for a, b in pairs), "pairs of words", sampled)


def dynamics(cells: pd.DataFrame) -> Outcome:
    ranks = _enough(cells)[["global_variance", "states"]].astype(float).rank()
    if ranks.nunique().min() < 2:
        raise Untestable("every cell has the same number of states")
    rho = intervals.correlation(ranks.corr().to_numpy()[0, 1], len(cells))
    note = "Rank correlation of global variance and states, over cells."
    return Outcome(worded(rho, 2), rules.above_zero(rho), note)


def reversal(cells: pd.DataFrame) -> Outcome:
    cells = cells.dropna(subset="draws")
    pairs, sampled = _pairs(cells, "word", "speaker", MOST_SPEAKER_PAIRS)
    if not len(pairs):
        raise Untestable("no word has tokens enough from two speakers")
    # Cells are resampled apart, so a difference's spread follows from each cell's own.
    logs = np.array(
        [intervals.widened(np.log(c.draws.sum(axis=2)), c.tokens) for c in cells.itertuples()]
    )
    estimate, variance = logs[:, 0], logs[:, 1:].var(axis=1)
    gaps = estimate[pairs[:, 0]] - estimate[pairs[:, 1]]
    widths = intervals.bonferroni(gaps.size) * np.sqrt(variance[pairs].sum(axis=1))
    clear = np.abs(gaps) > widths
    opposite, sure = gaps.prod(axis=1) < 0, clear.all(axis=1)
    found = f"{opposite.sum()} of {len(pairs)} pairs, {(opposite & sure).sum()} of them clearly"
    if opposite.any():
        clearest = np.where(opposite, (np.abs(gaps) / widths).min(axis=1), 0).argmax()
        gap, width = gaps[clearest] * np.sign(gaps[clearest, 0]), widths[clearest]
        ratios = intervals.Interval(*np.exp([gap, gap - width, gap + width]))
        found += "; in the clearest, global variance × {} and repetition variance × {}".format(
            *(worded(rules.one(ratios, i), 2) for i in range(2))
        )
    verdict = rules.verdict((opposite & sure).any(), (~opposite & sure).all() and not sampled)
    return Outcome(found, verdict, "The intervals are simultaneous over all pairs." + sampled)


def closer_start(cells: pd.DataFrame) -> Outcome:
    cells = _enough(cells.dropna(subset="kept_distance"))
    gain = intervals.mean((cells.kept_distance - cells.kept_uniform).to_numpy(float))
    kept = f"{cells.kept_distance.mean():.3f} against {cells.kept_uniform.mean():.3f}"
    note = "The share of frames that start in the state where they end."
    return Outcome(f"{kept}: {worded(gain)}", rules.above_zero(gain), note)


def codewords(vq: np.ndarray, rival: str) -> Outcome:
    if np.isnan(vq).any():
        raise Untestable("it needs two speakers with enough frames for a codebook")
    own, other = vq[:, 0, -1], vq[:, 0, DISTANCES.index(rival)]
    gain = intervals.interval(own - other)
    found = f"{own[0]:.3f} against {other[0]:.3f}: {worded(gain)}"
    return Outcome(found, rules.above_zero(gain), "The score on single frames.")


def _pairs(cells: pd.DataFrame, same: str, different: str, most: int) -> tuple[np.ndarray, str]:
    """The places of every two cells that share one key and differ in the other, and a note."""
    groups, other = cells.groupby(same).indices.values(), cells[different].to_numpy()
    every = [own[np.column_stack(np.triu_indices(len(own), 1))] for own in groups]
    pairs = np.concatenate([np.empty((0, 2), int), *every])
    pairs = pairs[other[pairs[:, 0]] != other[pairs[:, 1]]]
    if len(pairs) <= most:
        return pairs, _sampled(cells)
    note = f"{_sampled(cells)} A random sample of {most:,} pairs is compared."
    return np.random.default_rng(0).choice(pairs, most, replace=False), note


def _sampled(cells: pd.DataFrame) -> str:
    return f" At most {MOST_CELLS:,} cells are drawn at random." * any(cells.get("sampled", ()))


def _shape(cell: Any) -> np.ndarray:
    """The draws of a cell's two curves, at equal area."""
    return intervals.widened(cell.draws / cell.draws.sum(axis=2, keepdims=True), cell.tokens)


def _differ(gaps: Iterable[np.ndarray], unit: str, sampled: str) -> Outcome:
    """Two curves differ if they lie further apart than resampling moves them."""
    differ = []
    for gap in gaps:
        noise = np.abs(gap[1:] - gap[1:].mean(axis=0)).sum(axis=1)
        differ.append(np.abs(gap[0]).sum() > np.quantile(noise, 0.95))
    share = intervals.proportion(np.array(differ))
    note = "Holds if most differ by more than resampling tokens explains." + sampled
    return Outcome(
        f"{sum(differ)} of {len(differ)} {unit}: {worded(share, 2)}", rules.most(share), note
    )


def _counting(outcome: Outcome, used: int, total: int) -> Outcome:
    """Say why a verdict counts fewer cells than the tables have."""
    if used == total:
        return outcome
    counted = f"Counts the {used} of {total} cells whose growth stopped as intended."
    return outcome._replace(note=f"{outcome.note} {counted}".strip())


def _enough(cells: pd.DataFrame) -> pd.DataFrame:
    if len(cells) < LEAST_CELLS:
        raise Untestable(f"it needs {LEAST_CELLS} suitable cells, and there are {len(cells)}")
    return cells


def _range(values: pd.Series) -> str:
    return f"{values.min():.3g} to {values.max():.3g}, median {values.median():.3g}"
