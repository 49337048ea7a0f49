"""Whole systems of identification side by side."""

import pandas as pd

from phonovar.report.blocks import BOUNDS, listing, matrix
from phonovar.report.grids import Column
from phonovar.report.run import Run
from phonovar.segments import CLASSES

CLASS = Column("bpc", "Class", names=CLASSES)
SYSTEM = Column("system", "System")
SCORE = Column("score", "Score", ".3f", BOUNDS)
ERROR = Column("error", "Error", ".1%", BOUNDS)
WITHIN = Column("within_session_error", "Error within a session", ".1%")
BETWEEN = Column("across_sessions_error", "Error across sessions", ".1%")


def blocks(run: Run, scope: str) -> list[object]:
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


def findings(run: Run, scope: str) -> list[str]:
    return [*_best_system(run, scope), *_sessions(run.table("identification/sessions"))]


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
