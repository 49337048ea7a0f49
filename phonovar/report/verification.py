"""Deciding whether speech is a given speaker's, and which sounds tell most."""

import pandas as pd

from phonovar.report.blocks import Section, Text, listing, matrix
from phonovar.report.grids import Column
from phonovar.report.identification import DURATION, PERCENT
from phonovar.report.run import Run
from phonovar.report.systems import CLASS, SCORE, SYSTEM
from phonovar.segments import CLASSES

FOLDER = "identification/verification"
CALIBRATED = "voices"
FEW_TRIALS = 100
SECONDS = Column("seconds", "Seconds", "g")
EER = Column("eer", "EER", ".1%")
CLLR = Column("cllr", "Cllr", ".3f")
METRICS = [EER, CLLR, Column("min_cllr", "Least Cllr", ".3f")]
TRIALS = [Column("targets", "Same speaker", ",.0f"), Column("nontargets", "Another", ",.0f")]
SOUNDS = [
    *(Column("rank", "Rank", ".0f"), SCORE),
    *(Column(name, name.title(), ",.0f") for name in ("segments", "speakers")),
]


def section(run: Run) -> Section | None:
    metrics, sounds = run.table(f"{FOLDER}/metrics"), run.table(f"{FOLDER}/phones")
    if metrics.empty:
        return None
    pieces, single = metrics.dropna(subset="seconds"), metrics[metrics.seconds.isna()]
    classes, phones = (sounds[sounds.level == level] for level in ("class", "phone"))
    resampled = "".join(f"The intervals resample {what}." for what in sounds.resampled.unique())
    blocks = [
        Text(
            "Each trial asks whether a piece of speech is one given speaker's. The equal error "
            f"rate (EER) and Cllr are both 0 at best. The trials are {run.scope}."
        ),
        listing(
            "metrics",
            f"By the amount of speech, {run.scope}",
            f"Only the system “{CALIBRATED}”, which judges questioned recordings, is calibrated. "
            "The last two columns count the trials.",
            pieces,
            [SYSTEM, SECONDS, *METRICS, *TRIALS],
        ),
        run.figure(f"{FOLDER}/tippett", "Tippett plot", run.caption("tippett")),
        run.figure(f"{FOLDER}/det", "DET plot", run.caption("det")),
        matrix(
            "segment-eer",
            f"EER of single segments, {run.scope}",
            "",
            single,
            SYSTEM,
            DURATION,
            CLASS,
            EER,
        ),
        Text("Which sounds carry identity", "heading"),
        run.figure(f"{FOLDER}/phones", "Classes and phones", run.caption("phones")),
        listing("sound-classes", f"Classes, {run.scope}", resampled, classes, [CLASS, *SOUNDS]),
        listing(
            "sound-phones",
            f"Phones, {run.scope}",
            resampled,
            phones,
            [Column("phone", "Phone"), CLASS, *SOUNDS],
        ),
    ]
    own = pieces[pieces.system == CALIBRATED].dropna(subset="eer").sort_values("seconds")
    findings = [*_errors(own, run.scope), *_leading(classes)]
    return Section("verification", "Verification", blocks, findings, _limits(own))


def _errors(own: pd.DataFrame, scope: str) -> list[str]:
    ends = pd.concat([own.head(1), own.tail(1)]).drop_duplicates().to_dict("records")
    told = [f"{EER.worded(r)} from {r['seconds']:g} s (Cllr {CLLR.worded(r)})" for r in ends]
    question = "Asked whether speech is a given speaker's, the voice comparison"
    return [f"{question} has an equal error rate of {' and '.join(told)}, {scope}."] * bool(told)


def _leading(classes: pd.DataFrame) -> list[str]:
    rows = classes.dropna(subset="low").sort_values("rank").to_dict("records")
    if len(rows) < 2:
        return []
    first, second = (CLASSES.get(row["bpc"], row["bpc"]) for row in rows[:2])
    close = f", though the interval of {second} overlaps" * (rows[1]["high"] >= rows[0]["low"])
    return [
        f"Of the classes, {first} tell speakers apart best, at {PERCENT.worded(rows[0])}{close}."
    ]


def _limits(own: pd.DataFrame) -> list[str]:
    if not own.targets.min() < FEW_TRIALS:
        return []
    return [
        f"Verification has as few as {own.targets.min():.0f} trials of the same speaker, so its "
        "error rates are rough."
    ]
