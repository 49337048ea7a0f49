"""One cell's result."""

from typing import Any

import numpy as np

from phonovar.models.chain import CannotFit
from phonovar.segments import Segments
from phonovar.variance.growth import fixed, grow
from phonovar.variance.separation import within_variance

# With two tokens a state can follow each one alone, and repetition variance means nothing.
LEAST_TOKENS = 3


def unusable(tokens: Segments) -> str:
    """Why a cell can have no result, if it cannot."""
    if len(tokens) < LEAST_TOKENS:
        return "too_few_tokens"
    return "singular" if np.ptp(tokens.frames, axis=0).max() < 1e-6 else ""


def analyse_cell(tokens: Segments, alpha: float, states: int | None, method: str) -> dict[str, Any]:
    """The model's size, each frame's state and each coefficient's variances, or why not."""
    result: dict[str, Any] = {"tokens": len(tokens), "frames": len(tokens.frames)}
    if reason := unusable(tokens):
        return result | {"stop_reason": reason}
    try:
        growth = fixed(tokens, states, method) if states else grow(tokens, alpha, method)
    except CannotFit as stop:
        return result | {"stop_reason": str(stop)}
    return result | {
        "states": growth.count,
        "stop_reason": growth.stop_reason,
        "global_variance": tokens.frames.var(axis=0).tolist(),
        "repetition_variance": within_variance(tokens.frames, growth.states).tolist(),
        "alignment": growth.states.tolist(),
    }
