"""Growing a word's model until two adjacent states can no longer be told apart."""

from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class Sweep:
    """Fits with 1, 2, ... states. The result at any alpha up to the sweep's own can be read off."""

    states: list[np.ndarray]  # of each frame, in each fit
    p_values: list[float]  # the largest of each fit; NaN for the first, which has no pair
    end: str  # why there is no further fit

    def at(self, alpha: float) -> Growth:
        """The last model before the first whose test fails."""
        failed = np.flatnonzero(np.array(self.p_values) > alpha)
        count, reason = (
            (int(failed[0]), "hotelling") if len(failed) else (len(self.states), self.end)
        )
        return Growth(count, self.states[count - 1], reason)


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


def sweep(tokens: Segments, alpha: float, method: str = "distance") -> Sweep:
    """Add a state at a time, up to the first fit that fails the test at `alpha`."""
    if not 0 < alpha < 1:
        raise InputError(f"alpha lies between 0 and 1, and cannot be {alpha!r}")
    chain, grown = Chain(tokens), Sweep([np.zeros(len(tokens.frames), np.intp)], [np.nan], "")
    try:
        while not grown.at(alpha).stop_reason:
            if (count := len(grown.states) + 1) > limits.GROWN_STATES:
                raise CannotFit("state_limit")
            fit = chain.fit(first_segmentation(tokens, count, method), count)
            grown.states.append(fit.states)
            grown.p_values.append(float(hotelling(fit).max()))
    except CannotFit as stop:
        return replace(grown, end=str(stop))
    return grown


def grow(tokens: Segments, alpha: float = 0.01, method: str = "distance") -> Growth:
    """The paper's model of a word: its count of states, and the state of each frame."""
    return sweep(tokens, alpha, method).at(alpha)


def fixed(tokens: Segments, count: int, method: str = "distance") -> Growth:
    """A model with a given number of states. Raises CannotFit if the tokens cannot support it."""
    fit = Chain(tokens).fit(first_segmentation(tokens, count, method), count)
    return Growth(count, fit.states, "fixed")
