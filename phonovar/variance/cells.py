"""One cell's result."""

from contextlib import suppress
from typing import Any

import numpy as np

from phonovar.models.chain import CannotFit
from phonovar.segments import Segments
from phonovar.variance.growth import fits, fixed, grow
from phonovar.variance.separation import repetition_percent, within_variance

# With two tokens a state can follow each one alone, and repetition variance means nothing.
LEAST_TOKENS = 3
ALPHAS = (1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1)


def unusable(tokens: Segments) -> str:
    """Why a cell can have no result, if it cannot."""
    if len(tokens) < LEAST_TOKENS:
        return "too_few_tokens"
    return "singular" if np.ptp(tokens.frames, axis=0).max() < 1e-6 else ""


def analyse_cell(tokens: Segments, settings: dict[str, Any]) -> dict[str, Any]:
    """The model's size, each frame's state and each coefficient's variances, or why not."""
    alpha, count, method = settings["alpha"], settings["states"], settings["first_segmentation"]
    result: dict[str, Any] = {"tokens": len(tokens), "frames": len(tokens.frames)}
    if reason := unusable(tokens):
        return result | {"stop_reason": reason}
    try:
        growth = fixed(tokens, count, method) if count else grow(tokens, alpha, method)
    except CannotFit as stop:
        return result | {"stop_reason": str(stop)}
    return result | {
        "states": growth.count,
        "stop_reason": growth.stop_reason,
        "global_variance": tokens.frames.var(axis=0).tolist(),
        "repetition_variance": within_variance(tokens.frames, growth.states).tolist(),
        "alignment": growth.states.tolist(),
        "growth": [_step(tokens, count, *own) for count, own in enumerate(growth.tried, 2)],
    }


def sensitivity(cell: dict[str, Any], tokens: Segments, method: str) -> dict[str, Any]:
    """An analysed cell's growth, carried on until it gives the result at each of ALPHAS."""
    if unusable(tokens):
        return {}
    steps = [{"states": 1, "p_value": None, "repetition_percent": 100.0}, *cell.get("growth", [])]
    further = fits(tokens, method, len(steps) + 1)
    with suppress(CannotFit):
        while (steps[-1]["p_value"] or 0) <= max(ALPHAS):
            steps.append(_step(tokens, len(steps) + 1, *next(further)))
    worst = np.maximum.accumulate([step["p_value"] or 0 for step in steps])
    kept = [{"alpha": alpha} | steps[np.count_nonzero(worst <= alpha) - 1] for alpha in ALPHAS]
    return {"growth": steps, "sensitivity": kept}


def _step(tokens: Segments, count: int, states: np.ndarray, p_value: float) -> dict[str, Any]:
    percent = round(repetition_percent(tokens.frames, states), 6)
    return {"states": count, "p_value": p_value, "repetition_percent": percent}
