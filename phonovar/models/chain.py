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
        terms = expand((frames - self._centre).T, full=True)
        self._total, self._paths = terms.sum(axis=1), Paths(terms, tokens)

    def fit(self, states: np.ndarray, count: int) -> Fit:
        """Segmental k-means from a first path for each token, until no frame changes state."""
        if self.tokens.lengths.min() < count - 1:
            raise CannotFit("token_too_short")
        passes, moves = 0, self._paths.moves(states, count)
        below = np.zeros((count + 1, len(self._total)))
        below[-1] = self._total
        while True:
            below[1:-1] = self._paths.sums_before(moves)
            gaussians = self._estimate(below[1:] - below[:-1])
            best = self._paths.best(self._coefficients(gaussians))
            passes += 1
            if passes == MOST_PASSES or (best == moves).all():
                return Fit(gaussians.shifted(self._centre), self._paths.states(moves), passes)
            moves = best

    def align(self, gaussians: Gaussians) -> np.ndarray:
        """The state of each frame on its token's best path through a fitted model."""
        coefficients = gaussians.shifted(-self._centre).coefficients()
        return self._paths.states(self._paths.best(coefficients))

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


class Paths:
    """Paths from state 1 or 2 to the last, where a log density is linear in a frame's terms.

    All transitions are equally likely, so a path is just its *moves* (states - 1, tokens): the
    frames at which it moves on. Running sums of the terms give both the statistics of a path and,
    with a running maximum, the best way into a state at every frame. So the loop is over states,
    where Viterbi's usual loop is over the many more frames.
    """

    def __init__(self, terms: np.ndarray, tokens: Segments) -> None:
        """`terms` is (terms, frames)."""
        self._owners, self._lasts = tokens.owners, tokens.starts + tokens.lengths - 1
        # The sum over a token's earlier frames.
        self._sums = np.zeros_like(terms)
        for start, last in zip(tokens.starts.tolist(), self._lasts.tolist(), strict=True):
            terms[:, start:last].cumsum(axis=1, out=self._sums[:, start + 1 : last + 1])
        self._largest = np.abs(self._sums).max(axis=1)
        # A first guess may never reach a state. That move has a row of its own past the token.
        wholes = (self._sums[:, self._lasts] + terms[:, self._lasts]).T
        self._rows = np.vstack([self._sums.T, wholes])
        # Lifting each token above all before it keeps the running maximum within the token.
        self._step = 2**62 // (len(tokens) + 2)
        self._lift = (self._owners + 1) * self._step

    def moves(self, states: np.ndarray, count: int) -> np.ndarray:
        """From each frame's state."""
        tokens = np.arange(len(self._lasts))
        wanted = tokens * count + np.arange(1, count)[:, None]
        moves = (self._owners * count + states).searchsorted(wanted)
        return np.where(moves > self._lasts, len(states) + tokens, moves)

    def states(self, moves: np.ndarray) -> np.ndarray:
        """Of each frame, on paths that reach the last state."""
        made = np.bincount(moves.ravel(), minlength=len(self._owners)).cumsum()
        return made - self._owners * len(moves)

    def sums_before(self, moves: np.ndarray) -> np.ndarray:
        """(states - 1, terms): over all frames that come before each move."""
        return np.ones(moves.shape[1]) @ self._rows.take(moves, axis=0)

    def best(self, coefficients: np.ndarray) -> np.ndarray:
        """The likeliest moves, given each state's coefficients (states, terms)."""
        gaps = coefficients[:-1] - coefficients[1:]
        # In whole numbers, for which NumPy's running maximum is three times as fast.
        gaps *= self._step / (4 * (np.abs(gaps) @ self._largest).sum() + 1)
        # best[j, t]: at first, how much better the frames before t fit state j than state j + 1;
        # then, up to a constant, the best score of having moved from j to j + 1 by frame t.
        best = (gaps @ self._sums).astype(np.int64)
        best[:1] += self._lift
        before = None
        for row in best:
            if before is not None:
                row[1:] += before
            before = np.fmax.accumulate(row, out=row)[:-1]

        moves, latest = np.empty((len(best), len(self._lasts)), np.intp), self._lasts
        for j in reversed(range(len(best))):
            row = best[j]
            moves[j] = entered = row.searchsorted(row.take(latest))
            latest = entered - 1
        return moves
