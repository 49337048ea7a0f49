"""Scores as tables: by replication, and averaged."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from phonovar.evaluation.results import Results
from phonovar.evaluation.score_rows import score_rows
from phonovar.evaluation.scores import DURATIONS

COLUMNS = """bpc model replication duration segments coverage score reliability chance note
sessions""".split()


def score_table(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """Rows in the order of their classes and models, then by replication and duration class."""
    table = pd.DataFrame(rows, columns=COLUMNS)
    durations, models = table.duration.map(DURATIONS.index), table.model.factorize()[0]
    keys = [durations, table.replication, models, table.bpc.factorize()[0]]
    return table.iloc[np.lexsort(keys)].round(6).reset_index(drop=True)


def system_table(results: Results) -> pd.DataFrame:
    return score_table(row for duration in DURATIONS for row in score_rows(results, duration))


def averaged(table: pd.DataFrame) -> pd.DataFrame:
    """The mean of the replications that have a score, as the paper's figures show it."""
    groups = table.groupby(["bpc", "model", "duration"], sort=False)
    means = groups[["coverage", "score", "reliability", "chance"]].mean().round(6)
    means.insert(0, "segments", groups.segments.sum())
    means.insert(0, "replications", groups.score.count())
    return means.assign(sessions=groups.sessions.first()).reset_index()
