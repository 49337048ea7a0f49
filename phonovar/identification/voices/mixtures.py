"""Full-covariance mixtures: one for all voices, and each speaker's adapted from it (MAP).

Shapes: C components, F terms of a frame (see models.gaussian).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phonovar.models.clustering import split
from phonovar.models.gaussian import Gaussians, expand

RELEVANCE = 50  # the frames that the mixture of all voices counts for, in each component
RIDGE = 0.01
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
            logs = self.coefficients @ terms
            shares = np.exp(np.maximum(logs - logs.max(axis=0), -30))
            sums += (shares / shares.sum(axis=0)) @ terms.T
        return Mixture(sums / sums[:, -1].sum(), self.dimensions)

    @cached_property
    def coefficients(self) -> np.ndarray:
        """(C, F): all that scoring needs."""
        own = Gaussians.estimate(self.moments.astype(float), self.dimensions, full=True)
        widened = Gaussians(own.means, own.covariances + RIDGE * np.eye(self.dimensions))
        return widened.coefficients(np.log(self.moments[:, -1])).astype(np.float32)


def log_likelihoods(coefficients: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """(frames, mixtures), from the stacked coefficients (mixtures, C, F)."""
    blocks = []
    for terms in _terms(frames):
        logs = (coefficients.reshape(-1, len(terms)) @ terms).reshape(*coefficients.shape[:2], -1)
        best = logs.max(axis=1)
        logs -= best[:, None]
        blocks.append((best + np.log(np.exp(np.maximum(logs, -30, out=logs)).sum(axis=1))).T)
    return np.concatenate(blocks)


def _terms(frames: np.ndarray) -> Iterator[np.ndarray]:
    for start in range(0, len(frames), BLOCK):
        yield expand(frames[start : start + BLOCK].T, full=True)


def _sums(frames: np.ndarray) -> np.ndarray:
    return np.sum([terms.sum(axis=1) for terms in _terms(frames)], axis=0, dtype=float)
