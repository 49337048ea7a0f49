"""Scores as tables: by replication, and averaged."""

from typing import Any

import numpy as np
import pandas as pd

from phonovar.identification.scores import DURATIONS

COLUMNS = "bpc model replication duration segments coverage score reliability chance note".split()


def score_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Rows in the order of their classes and models, then by replication and duration class."""
    table = pd.DataFrame(rows, columns=COLUMNS)
    durations, models = table.duration.map(DURATIONS.index), table.model.factorize()[0]
    keys = [durations, table.replication, models, table.bpc]
    return table.iloc[np.lexsort(keys)].round(6)


def averaged(table: pd.DataFrame) -> pd.DataFrame:
    """The mean of the replications that have a score, as the paper's figures show it."""
    groups = table.groupby(["bpc", "model", "duration"], sort=False)
    means = groups[["coverage", "score", "reliability", "chance"]].mean().round(6)
    means.insert(0, "segments", groups.segments.sum())
    means.insert(0, "replications", groups.score.count())
    return means.reset_index()
