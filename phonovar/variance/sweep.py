"""One growth past any usual alpha, from which the result at every alpha can be read."""

from contextlib import suppress
from typing import Any

import numpy as np

from phonovar.models.chain import CannotFit
from phonovar.segments import Segments
from phonovar.variance.cells import unusable
from phonovar.variance.growth import trial_fits
from phonovar.variance.separation import repetition_percent

ALPHAS = [1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1]

Step = dict[str, Any]


def sweep(tokens: Segments, method: str) -> list[Step]:
    """The largest p-value and the share of repetition variance for 1, 2, ... states."""
    if unusable(tokens):
        return []
    steps: list[Step] = [{"states": 1, "p_value": None, "repetition_percent": 100.0}]
    with suppress(CannotFit):
        for fit, p_value in trial_fits(tokens, method):
            share = round(repetition_percent(tokens.frames, fit.states), 6)
            steps.append(
                {"states": len(steps) + 1, "p_value": p_value, "repetition_percent": share}
            )
            if p_value > max(ALPHAS):
                break
    return steps


def at_alpha(steps: list[Step], alpha: float) -> Step:
    """The step that growth would keep."""
    failed = np.flatnonzero([step["p_value"] > alpha for step in steps[1:]])
    return steps[failed[0] if len(failed) else -1]
