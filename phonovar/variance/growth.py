"""Growing a word's model until two adjacent states can no longer be told apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import fdtrc

from phonovar import limits
from phonovar.errors import InputError
from phonovar.models.chain import CannotFit, Chain, Fit
from phonovar.segments import Segments

METHODS = ("distance", "uniform")


@dataclass(frozen=True)
class Growth:
    count: int  # of states
    states: np.ndarray  # of each frame
    stop_reason: str
    # What `fits` gave on the way, after the model of one state.
    tried: Sequence[tuple[np.ndarray, float]] = field(default=(), repr=False)


def first_segmentation(tokens: Segments, count: int, method: str = "distance") -> np.ndarray:
    """A state for each frame, by equal shares of the distance travelled or of the time."""
    if method not in METHODS:
        raise InputError(f"the first segmentation is {' or '.join(METHODS)}, not {method!r}")
    steps = np.linalg.norm(np.diff(tokens.frames, axis=0, prepend=tokens.frames[:1]), axis=1)
    steps[tokens.starts] = 0
    owners, running = tokens.owners, steps.cumsum()
    travelled = running - running[tokens.starts][owners]
    whole = travelled[tokens.starts + tokens.lengths - 1][owners]
    place = count * tokens.times / tokens.lengths[owners]
    if method == "distance":
        np.divide(count * travelled, whole, out=place, where=whole > 0)
    return np.minimum(place.astype(np.intp), count - 1)


def hotelling(fit: Fit) -> np.ndarray:
    """The p-value of Hotelling's two-sample test on each pair of adjacent states."""
    means, sizes = fit.gaussians.means, np.bincount(fit.states)
    scatter = fit.gaussians.covariances * sizes[:, None, None]
    both, p = sizes[:-1] + sizes[1:], means.shape[1]
    pooled = (scatter[:-1] + scatter[1:]) / (both - 2)[:, None, None]
    gap = np.diff(means, axis=0)
    distance = np.vecdot(gap, np.linalg.solve(pooled, gap[..., None])[..., 0])
    t_squared = sizes[:-1] * sizes[1:] / both * distance
    return fdtrc(p, both - p - 1, t_squared * (both - p - 1) / ((both - 2) * p))


def fits(tokens: Segments, method: str, first: int = 2) -> Iterator[tuple[np.ndarray, float]]:
    """With one state more each time: each frame's state, and the largest p-value of the test.

    It ends only by raising CannotFit.
    """
    chain = Chain(tokens)
    for count in range(first, limits.GROWN_STATES + 1):
        fit = chain.fit(first_segmentation(tokens, count, method), count)
        yield fit.states, float(hotelling(fit).max())
    raise CannotFit("state_limit")


def grow(tokens: Segments, alpha: float = 0.01, method: str = "distance") -> Growth:
    """The paper's model of a word: its count of states, and the state of each frame."""
    if not 0 < alpha < 1:
        raise InputError(f"alpha lies between 0 and 1, and cannot be {alpha!r}")
    tried, reason = [(np.zeros(len(tokens.frames), np.intp), np.nan)], "hotelling"
    try:
        for states, p_value in fits(tokens, method):
            tried.append((states, p_value))
            if p_value > alpha:
                break
    except CannotFit as stop:
        reason = str(stop)
    count = len(tried) - (reason == "hotelling")
    return Growth(count, tried[count - 1][0], reason, tried[1:])


def fixed(tokens: Segments, count: int, method: str = "distance") -> Growth:
    """A model with a given number of states. Raises CannotFit if the tokens cannot support it."""
    fit = Chain(tokens).fit(first_segmentation(tokens, count, method), count)
    return Growth(count, fit.states, "fixed")
