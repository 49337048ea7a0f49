"""Telling the speakers apart, by the second paper's model types and by whole systems."""

import pandas as pd

from phonovar.evaluation.printed_scores import SEGMENTS
from phonovar.formats.tables import read_csv
from phonovar.identification.sets import ACROSS
from phonovar.report import systems
from phonovar.report.blocks import SPEAKER, Section, Table, Text, counted, listing, matrix
from phonovar.report.grids import Column
from phonovar.report.run import Run
from phonovar.report.systems import CLASS, SCORE, SYSTEM
from phonovar.segments import CLASSES

FEW_SPEAKERS = 10
DURATION = Column("duration", "Segments", names=SEGMENTS)
TYPE = Column("model", "Type")
PERCENT = SCORE._replace(style=".1%")
BEST = [
    *(CLASS, DURATION, TYPE, SCORE),
    Column("reliability", "Reliability", ".3f"),
    Column("from_seconds", "From (s)", ".3f"),
    Column("to_seconds", "To (s)", ".3f"),
]
ANOVA = [
    *(CLASS, Column("effect", "Effect"), Column("F", "F", ".2f")),
    *(Column(name, name, ".0f") for name in ("df1", "df2")),
    *(Column("p", "p", "p"), Column("epsilon", "ε", ".2f")),
    Column("p_corrected", "Corrected p", "p"),
]


def section(run: Run) -> Section | None:
    scores = run.table("identification/scores")
    if scores.empty:
        return None
    scope = run.scope
    blocks = [
        Text(
            "Each test segment, a single speech sound, is given to the speaker whose model fits it "
            f"best. The score is the proportion that is right. The scores are {scope}. Guessing "
            f"would score {scores.chance.mean():.3f}."
        ),
        *systems.blocks(run, scope),
        Text("The paper's model types", "heading"),
        listing(
            "best",
            f"The best types, {scope}",
            run.caption("best"),
            run.table("identification/best"),
            BEST,
        ),
        run.figure("identification/confusions", "Confusions", run.caption("confusions")),
        _by_speaker(run, scope),
        *(block for i, d in enumerate(SEGMENTS, 1) for block in _by_type(run, i, d, scope)),
        listing(
            "anova",
            "Analysis of variance",
            run.caption("anova"),
            run.table("identification/anova"),
            ANOVA,
        ),
        matrix(
            "choices",
            "The chosen types",
            run.caption("choices"),
            run.table("identification/proposal/choices"),
            *(SYSTEM, CLASS, Column("replication", "Replication"), DURATION, TYPE),
        ),
    ]
    findings = [*systems.findings(run, scope), *_best_class(run, scope, scores.chance.mean())]
    return Section("identification", "Identification", blocks, findings, _limits(run, scope))


def printed(run: Run) -> list[Table | None]:
    """The scores that the paper prints, some of them only as a bound."""
    paper = read_csv(run.resources["paper-identification.csv"])
    columns = [CLASS, DURATION, TYPE, Column("score", "Score")]
    return [listing("paper-scores", "The scores that the paper prints", "", paper, columns)]


def _by_speaker(run: Run, scope: str) -> Table | None:
    best, confusions = run.table("identification/best"), run.table("identification/confusions")
    if best.empty or confusions.empty:
        return None
    own = confusions.merge(best.loc[best.duration == "ALL", ["bpc", "model"]])
    # A speaker who is never named rightly has no such row.
    right = own.assign(score=own.percent * (own.speaker == own.decided) / 100)
    table = right.groupby(["speaker", "bpc", "sessions"], sort=False, as_index=False).score.sum()
    return matrix(
        "speaker-scores",
        f"Each speaker's score, {scope}",
        "With each class's best type, and without the ties. A low row is a speaker who is hard "
        "to recognise.",
        *(table, SPEAKER, CLASS, SCORE),
    )


def _by_type(run: Run, number: int, duration: str, scope: str) -> list[object]:
    segments, table = f"{SEGMENTS[duration]} segments", run.table("identification/intervals")
    return [
        run.figure(
            f"identification/figure{number}",
            f"Figure {number}: {segments}",
            run.caption("scores") if number == 1 else "As Figure 1.",
        ),
        matrix(
            f"scores-{duration}",
            f"Scores on {segments}, {scope}",
            f"The numbers of Figure {number}, with their 95% intervals.",
            *(table[table.duration == duration] if len(table) else table, TYPE, CLASS, SCORE),
        ),
    ]


def _best_class(run: Run, scope: str, chance: float) -> list[str]:
    table = run.table("identification/best")
    if table.empty:
        return []
    rows = table[table.duration == "ALL"].dropna(subset="score").sort_values("score")
    if rows.empty:
        return ["No model type had enough training speech for a score."]
    ends = [
        f"{PERCENT.worded(row)} of {CLASSES.get(row['bpc'], row['bpc'] + ' segments')} "
        f"(type {row['model']})"
        for row in pd.concat([rows.tail(1), rows.head(1)]).drop_duplicates().to_dict("records")
    ]
    return [
        f"The best of the paper's model types give the right speaker for {', down to '.join(ends)}"
        f", {scope}. Guessing would give {chance:.0%}."
    ]


def _limits(run: Run, scope: str) -> list[str]:
    limits, speakers = [], run.checks["identification"].speakers
    if scope != ACROSS:
        limits.append(
            f"The identification scores are {scope}, so the microphone and the room help to tell "
            "the speakers apart. Expect more errors on speech from another day."
        )
    if speakers < FEW_SPEAKERS:
        limits.append(
            f"Identification chooses among only {counted(speakers, 'speaker')}, and is harder "
            "among more."
        )
    if run.built_in("identification") in ("vcc2016", "librispeech"):
        limits.append("Our own systems were developed on these speakers; expect less on others.")
    scores = run.table("identification/scores").score
    if blank := scores.isna().sum():
        limits.append(
            f"Too little speech for a score: {blank:,} of {len(scores):,} tests of a type."
        )
    return limits
