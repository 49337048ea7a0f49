"""Telling the speakers apart, by the second paper's model types and by whole systems."""

import pandas as pd

from phonovar.evaluation.printed_scores import SEGMENTS
from phonovar.formats.tables import read_csv
from phonovar.identification.sets import ACROSS
from phonovar.report.blocks import BOUNDS, SPEAKER, Section, Table, Text, counted, listing, matrix
from phonovar.report.grids import Column
from phonovar.report.run import Run
from phonovar.segments import CLASSES

FEW_SPEAKERS = 10
CLASS = Column("bpc", "Class", names=CLASSES)
DURATION = Column("duration", "Segments", names=SEGMENTS)
TYPE, SYSTEM = Column("model", "Type"), Column("system", "System")
SCORE = Column("score", "Score", ".3f", BOUNDS)
PERCENT = SCORE._replace(style=".1%")
ERROR = Column("error", "Error", ".1%", BOUNDS)
WITHIN = Column("within_session_error", "Error within a session", ".1%")
BETWEEN = Column("across_sessions_error", "Error across sessions", ".1%")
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
        *_systems(run, scope),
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
    findings = [*_best_system(run, scope), *_best_class(run, scope, scores.chance.mean())]
    findings += _sessions(run.table("identification/sessions"))
    return Section("identification", "Identification", blocks, findings, _limits(run, scope))


def printed(run: Run) -> list[Table | None]:
    """The scores that the paper prints, some of them only as a bound."""
    paper = read_csv(run.resources["paper-identification.csv"])
    columns = [CLASS, DURATION, TYPE, Column("score", "Score")]
    return [listing("paper-scores", "The scores that the paper prints", "", paper, columns)]


def _systems(run: Run, scope: str) -> list[object]:
    comparison, evidence = (run.table(f"identification/{n}") for n in ("comparison", "evidence"))
    gain = Column("gain", "Gain", ".1%", ("gain_low", "gain_high"))
    return [
        matrix(
            "comparison",
            f"Error of each system, {scope}",
            run.caption("comparison"),
            *(comparison, SYSTEM, CLASS, ERROR),
        ),
        matrix(
            "gains",
            "Gain over the best single type",
            "In percentage points of the score, on the same segments.",
            *(comparison[comparison.system != comparison.system[0]], SYSTEM, CLASS, gain),
        )
        if len(comparison)
        else None,
        listing(
            "sessions",
            "What the session is worth",
            run.caption("sessions"),
            run.table("identification/sessions"),
            [SYSTEM, CLASS, WITHIN, BETWEEN],
        ),
        run.figure("identification/evidence", "Evidence over time", run.caption("evidence")),
        matrix(
            "evidence",
            f"Score by the amount of speech, {scope}",
            "",
            *(evidence, Column("seconds", "Seconds", "g"), SYSTEM, SCORE),
        ),
    ]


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


def _best_system(run: Run, scope: str) -> list[str]:
    table = run.table("identification/comparison")
    means = table[table.bpc == "mean"].dropna(subset="error") if len(table) else table
    if means.empty:
        return []
    best = means.loc[means.error.idxmin()].to_dict()
    return [
        f"From a single speech sound, the system with the fewest errors ({best['system']}) names "
        f"the wrong speaker {ERROR.worded(best)} of the time, {scope}."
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


def _sessions(table: pd.DataFrame) -> list[str]:
    rows = (
        table.query("bpc == 'all' and system == 'enhanced'").to_dict("records")
        if len(table)
        else []
    )
    return [
        f"Trained on half of a session, the enhanced system errs on {WITHIN.worded(row)} of that "
        f"session's other segments, and on {BETWEEN.worded(row)} of those from other sessions."
        for row in rows
        if pd.notna(row[WITHIN.name])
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
    if run.built_in("identification") == "vcc2016":
        limits.append("The enhanced system was developed on these speakers; expect less on others.")
    scores = run.table("identification/scores").score
    if blank := scores.isna().sum():
        limits.append(
            f"Too little speech for a score: {blank:,} of {len(scores):,} tests of a type."
        )
    return limits
