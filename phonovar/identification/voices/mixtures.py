"""Full-covariance mixtures: one for all voices, and each speaker's adapted from it (MAP).

Shapes: C components, F terms of a frame (see models.gaussian).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from phonovar.models.clustering import split
from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.hmm import log_sum, relative

RELEVANCE = 50  # the frames that the mixture of all voices counts for, in each component
RIDGE = 0.01
LIKELIEST = 4
BLOCK = 512


@dataclass(frozen=True)
class Mixture:
    moments: np.ndarray  # (C, F): each component's sums of terms, over the count of all frames
    dimensions: int

    @classmethod
    def fit(cls, frames: np.ndarray, components: int, passes: int) -> "Mixture":
        clusters = split(frames, min(components, len(frames)))
        sums = np.array([_sums(frames[clusters == c]) for c in range(clusters.max() + 1)])
        mixture = cls(sums / len(frames), frames.shape[1])
        for _ in range(passes):
            mixture = mixture.adapted(frames, relevance=1)
        return mixture

    def adapted(self, frames: np.ndarray, relevance: float = RELEVANCE) -> "Mixture":
        sums = relevance * self.moments / self.moments[:, -1:]
        for terms in _terms(frames):
            relative((shares := self.coefficients @ terms)[None])
            sums += (terms @ (shares / shares.sum(axis=0)).T).T
        return Mixture(sums / sums[:, -1].sum(), self.dimensions)

    @cached_property
    def coefficients(self) -> np.ndarray:
        """(C, F): all that scoring needs."""
        own = Gaussians.estimate(self.moments.astype(float), self.dimensions, full=True)
        widened = Gaussians(own.means, own.covariances + RIDGE * np.eye(self.dimensions))
        return widened.coefficients(np.log(self.moments[:, -1])).astype(np.float32)


def log_likelihoods(coefficients: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """(frames, mixtures), from the stacked coefficients (mixtures, C, F)."""
    rows, shape = coefficients.reshape(-1, coefficients.shape[-1]), coefficients.shape[:2]
    blocks = [log_sum((rows @ terms).reshape(*shape, -1)) for terms in _terms(frames)]
    return np.hstack(blocks).T


def adapted_ratios(coefficients: np.ndarray, everyone: Mixture, frames: np.ndarray) -> np.ndarray:
    """Log ratios (frames, mixtures) of adapted mixtures against the one that they came from.

    A frame is judged by its LIKELIEST components of that one alone (Reynolds and others, 2000).
    """
    blocks, places = [], np.arange(len(everyone.coefficients) + 1)
    for start, terms in zip(range(0, len(frames), BLOCK), _terms(frames), strict=True):
        shared = everyone.coefficients @ terms
        chosen = shared.argpartition(-LIKELIEST, axis=0)[-LIKELIEST:]
        order = chosen.argsort(axis=None)
        terms = expand(frames.take(start + order % chosen.shape[1], axis=0).T, full=True)
        logs = np.empty((len(order), len(coefficients)), np.float32)
        edges = chosen.take(order).searchsorted(places).tolist()
        for c, (first, after) in enumerate(pairwise(edges)):
            logs[order[first:after]] = (coefficients[:, c] @ terms[:, first:after]).T
        own = log_sum(logs.reshape(1, LIKELIEST, -1)).reshape(chosen.shape[1], -1)
        blocks.append(own - log_sum(np.take_along_axis(shared, chosen, 0)[None]).T)
    return np.concatenate(blocks)


def _terms(frames: np.ndarray) -> Iterator[np.ndarray]:
    for start in range(0, len(frames), BLOCK):
        yield expand(frames[start : start + BLOCK].T, full=True)


def _sums(frames: np.ndarray) -> np.ndarray:
    return np.sum([terms.sum(axis=1) for terms in _terms(frames)], axis=0, dtype=float)
