"""The paper's repetition variance state by state, and its frames as a tidy table."""

from typing import Any

import numpy as np
import pandas as pd

from phonovar.features.frames import SHIFT_SECONDS
from phonovar.features.lpc import WINDOW_SECONDS
from phonovar.names import cell_keys
from phonovar.segments import Segments
from phonovar.variance.separation import group_sums
from phonovar.variance.token_file import Cepstra

STATE_COLUMNS = ["state", "frames", "repetition_variance", "share_percent"]


def state_rows(cell: dict[str, Any], tokens: Segments) -> list[dict[str, Any]]:
    """Weighted by their frames, the states' variances average to the cell's."""
    if "alignment" not in cell:
        return []
    states = np.array(cell["alignment"])
    sizes = np.bincount(states)
    means = group_sums(tokens.frames, states, len(sizes)) / sizes.clip(1)[:, None]
    squares = np.bincount(states, ((tokens.frames - means[states]) ** 2).sum(axis=1))
    columns = (
        np.arange(len(sizes)) + 1,
        sizes,
        squares / sizes.clip(1),
        100 * squares / squares.sum(),
    )
    names = {key: cell[key] for key in cell_keys(cell)}
    return [
        names | dict(zip(STATE_COLUMNS, row, strict=True)) for row in zip(*columns, strict=True)
    ]


def frames_table(cell: dict[str, Any], cepstra: Cepstra) -> pd.DataFrame:
    """A row for each frame. `time` is its centre, from the start of the vocalic part."""
    tokens = cepstra.tokens
    states = np.array(cell["alignment"]) + 1 if "alignment" in cell else [None] * len(tokens.frames)
    table = pd.DataFrame(
        {
            "speaker": cell["speaker"],
            "word": cell["word"],
            "session": cepstra.session[tokens.owners],
            "take": cepstra.take[tokens.owners],
            "frame": tokens.times + 1,
            "time": tokens.times * SHIFT_SECONDS + WINDOW_SECONDS / 2,
            "state": pd.array(states, "Int64"),
        }
    )
    names = [f"c{n + 1}" for n in range(tokens.frames.shape[1])]
    return table.join(pd.DataFrame(tokens.frames.astype(float), columns=names)).round(4)
