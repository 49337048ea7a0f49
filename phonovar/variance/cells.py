"""One cell's result."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from phonovar.models.chain import CannotFit
from phonovar.segments import Segments
from phonovar.variance.growth import Sweep, fixed, sweep
from phonovar.variance.separation import repetition_percent, within_variance

# With two tokens a state can follow each one alone, and repetition variance means nothing.
LEAST_TOKENS = 3
ALPHAS = (1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1)


def unusable(tokens: Segments) -> str:
    """Why a cell can have no result, if it cannot."""
    if len(tokens) < LEAST_TOKENS:
        return "too_few_tokens"
    return "singular" if np.ptp(tokens.frames, axis=0).max() < 1e-6 else ""


def analyse_cell(
    tokens: Segments, settings: dict[str, Any], alphas: Sequence[float] = ()
) -> dict[str, Any]:
    """The model's size, each frame's state and each coefficient's variances, or why not.

    With `alphas`, the same growth goes on until it also gives the result at each of them.
    """
    alpha, count, method = settings["alpha"], settings["states"], settings["first_segmentation"]
    result: dict[str, Any] = {"tokens": len(tokens), "frames": len(tokens.frames)}
    if reason := unusable(tokens):
        return result | {"stop_reason": reason}
    if alphas or not count:
        grown = sweep(tokens, max([alpha, *alphas]), method)
        result |= _sensitivity(tokens, grown, alphas) if alphas else {}
    try:
        growth = fixed(tokens, count, method) if count else grown.at(alpha)
    except CannotFit as stop:
        return result | {"stop_reason": str(stop)}
    return result | {
        "states": growth.count,
        "stop_reason": growth.stop_reason,
        "global_variance": tokens.frames.var(axis=0).tolist(),
        "repetition_variance": within_variance(tokens.frames, growth.states).tolist(),
        "alignment": growth.states.tolist(),
    }


def _sensitivity(tokens: Segments, grown: Sweep, alphas: Sequence[float]) -> dict[str, Any]:
    steps = [
        {
            "states": count,
            "p_value": p_value if count > 1 else None,
            "repetition_percent": round(repetition_percent(tokens.frames, states), 6),
        }
        for count, (states, p_value) in enumerate(zip(grown.states, grown.p_values, strict=True), 1)
    ]
    kept = [{"alpha": alpha} | steps[grown.at(alpha).count - 1] for alpha in alphas]
    return {"growth": steps, "sensitivity": kept}
