"""The numbers of one of the second paper's figures, as a table to print."""

import pandas as pd

from phonovar.formats.tables import with_interval

SEGMENTS = {"ALL": "all", "LONG": "long", "MED": "medium", "SHORT": "short"}


def printed_scores(means: pd.DataFrame, remark: str) -> tuple[list[list[str]], str]:
    """A row for each type and a column for each class, and the caption."""
    rows = [["type", *means.bpc.unique()]]
    for model, own in means.groupby("model", sort=False):
        scores = own[["score", "low", "high"]].to_numpy(float)
        rows.append([str(model), *(with_interval(*score) for score in scores)])
    caption = (
        f"Speaker identification from {SEGMENTS[means.duration.iloc[0]]} segments, "
        f"{means.sessions.iloc[0]}: the score and its 95% interval. "
        f"Chance is {means.chance.mean():.3f}"
    )
    return rows, caption + (f" ({remark})." if remark else ".")
