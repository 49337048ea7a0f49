"""The first paper's model: a left-to-right chain of full Gaussians, and segmental k-means."""

from dataclasses import dataclass

import numpy as np

from phonovar.models.gaussian import Gaussians, expand
from phonovar.segments import Segments

MOST_PASSES = 100
# A covariance whose precision passes this, relative to all frames, is singular but for rounding.
SINGULAR = 1e10


class CannotFit(Exception):
    """The tokens cannot support this many states. The argument is the stop reason."""


@dataclass(frozen=True)
class Fit:
    gaussians: Gaussians
    states: np.ndarray  # of each frame
    passes: int


class Chain:
    """One cell's tokens, prepared once for fits with any number of states."""

    def __init__(self, tokens: Segments) -> None:
        self.tokens = tokens
        frames = tokens.frames.astype(np.float64)
        self._centre, self._variance = frames.mean(axis=0), frames.var(axis=0)
        self._terms = expand((frames - self._centre).T, full=True)
        self._starts, self._owners = tokens.starts, tokens.owners

    def fit(self, states: np.ndarray, count: int) -> Fit:
        """Segmental k-means from a first state for each frame, until no frame changes state."""
        if self.tokens.lengths.min() < count - 1:
            raise CannotFit("token_too_short")
        passes, members = 0, np.eye(count)
        statistics = members[states].T @ self._terms.T
        while True:
            gaussians = self._estimate(statistics)
            aligned = self._best_paths(self._coefficients(gaussians))
            passes += 1
            moved = np.flatnonzero(aligned != states)
            if not len(moved) or passes == MOST_PASSES:
                return Fit(gaussians.shifted(self._centre), states, passes)
            # Few frames move, so the sums are corrected and not made anew.
            changes = members[aligned[moved]] - members[states[moved]]
            statistics += changes.T @ self._terms.take(moved, axis=1).T
            states = aligned

    def align(self, gaussians: Gaussians) -> np.ndarray:
        """The state of each frame on its token's best path through a fitted model."""
        return self._best_paths(gaussians.shifted(-self._centre).coefficients())

    def _estimate(self, statistics: np.ndarray) -> Gaussians:
        if statistics[:, -1].min() <= len(self._centre):
            raise CannotFit("too_few_frames")
        return Gaussians.estimate(statistics, len(self._centre), full=True)

    def _coefficients(self, gaussians: Gaussians) -> np.ndarray:
        try:
            coefficients = gaussians.coefficients()
        except np.linalg.LinAlgError:
            raise CannotFit("singular") from None
        if np.abs(coefficients[:, len(self._centre) : -1]).max() * self._variance.min() > SINGULAR:
            raise CannotFit("singular")
        return coefficients

    def _best_paths(self, coefficients: np.ndarray) -> np.ndarray:
        return best_paths(coefficients @ self._terms, self._starts, self._owners)


def best_paths(densities: np.ndarray, starts: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Viterbi paths from state 1 or 2 to the last, given log densities (states, frames).

    All transitions are equally likely, so a path is just the frames at which it moves on. With
    running sums of the densities, the best way into a state at every frame is a running maximum,
    and the loop is over states where Viterbi's usual loop is over the many more frames.
    """
    count, frames = densities.shape
    # lead[j, t]: how much better the frames before t fit state j than state j + 1.
    lead = np.zeros((count - 1, frames))
    np.cumsum((densities[:-1] - densities[1:])[:, :-1], axis=1, out=lead[:, 1:])
    # Lifting each token above all before it keeps the running maximum within the token.
    lift = owners * (2 * np.ptp(lead, axis=1).sum() + 1)

    # moves[j, t]: up to a constant, the best score of moving from state j to j + 1 at frame t.
    moves = lead
    best = np.empty_like(lead)
    # No move comes before the states below it have had a frame each.
    state, time = np.nonzero(np.tri(count - 1, k=-1))
    moves[state[:, None], starts + time[:, None]] = -np.inf
    for j in range(count - 1):
        if j == 0:
            moves[0] += lift
        else:
            moves[j, 1:] += best[j - 1, :-1]
        np.fmax.accumulate(moves[j], out=best[j])

    entered = np.empty((count - 1, len(starts)), np.intp)
    latest = np.append(starts[1:], frames) - 1
    for j in reversed(range(count - 1)):
        entered[j] = best[j].searchsorted(best[j, latest])
        latest = entered[j] - 1
    return np.bincount(entered.ravel(), minlength=frames).cumsum() - owners * (count - 1)
