"""Gaussians as matrix products.

A log density is linear in the terms [x, products of x, 1] of a frame, and the same terms,
summed, are its sufficient statistics. One product therefore scores all frames under all
components, and one more gathers all that is needed to estimate them again.

Shapes: D dimensions, F terms, C components, P frames. Leading axes stack models.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np


@cache
def _pairs(dimensions: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each product's place in a flat matrix and its factor in a log density, and each product
    that the matrix (D, D) holds."""
    rows, columns = np.triu_indices(dimensions)
    held = np.empty((dimensions, dimensions), np.intp)
    held[rows, columns] = held[columns, rows] = np.arange(len(rows))
    return rows * dimensions + columns, np.where(rows == columns, -0.5, -1), held


def expand(frames: np.ndarray, full: bool, centre: np.ndarray | None = None) -> np.ndarray:
    """The terms (..., F, P) of frames (..., D, P) less a centre, for either covariance."""
    *stack, dimensions, count = frames.shape
    products = len(_pairs(dimensions)[0]) if full else dimensions
    terms = np.empty((*stack, dimensions + products + 1, count), frames.dtype)
    linear = terms[..., :dimensions, :]
    linear[:] = frames
    if centre is not None:
        linear -= centre
    if full:
        row = dimensions
        for i in range(dimensions):
            block = terms[..., row : row + dimensions - i, :]
            np.multiply(linear[..., i : i + 1, :], linear[..., i:, :], out=block)
            row += dimensions - i
    else:
        np.square(linear, out=terms[..., dimensions:-1, :])
    terms[..., -1, :] = 1
    return terms


@dataclass(frozen=True)
class Gaussians:
    means: np.ndarray  # (..., C, D)
    covariances: np.ndarray  # (..., C, D, D), or (..., C, D) if diagonal

    @classmethod
    def estimate(cls, statistics: np.ndarray, dimensions: int, full: bool) -> "Gaussians":
        """The maximum-likelihood estimate from weighted sums of terms (..., C, F)."""
        moments = statistics / statistics[..., -1:]
        means, second = moments[..., :dimensions], moments[..., dimensions:-1]
        if not full:
            return cls(means, second - means**2)
        square = second.take(_pairs(dimensions)[2], axis=-1).astype(np.float64, copy=False)
        return cls(means, square - means[..., :, None] * means[..., None, :])

    @property
    def full(self) -> bool:
        return self.covariances.ndim > self.means.ndim

    @property
    def variances(self) -> np.ndarray:
        return self.covariances.diagonal(0, -2, -1) if self.full else self.covariances

    def shifted(self, offset: np.ndarray) -> "Gaussians":
        return Gaussians(self.means + offset, self.covariances)

    def floored(self, floor: np.ndarray) -> "Gaussians":
        """The likeliest Gaussians with at least `floor` (..., 1, D) in every direction."""
        if not self.full:
            return Gaussians(self.means, np.maximum(self.covariances, floor))
        unit = np.sqrt(floor[..., :, None] * floor[..., None, :])
        values, vectors = np.linalg.eigh(self.covariances / unit)
        raised = (vectors * np.maximum(values, 1)[..., None, :]) @ vectors.mT
        return Gaussians(self.means, raised * unit)

    def coefficients(self, log_weights: np.ndarray | float = 0.0) -> np.ndarray:
        """The matrix (..., C, F) that turns terms into weighted log densities.

        Raises LinAlgError if a covariance is not positive definite.
        """
        dimensions = self.means.shape[-1]
        if self.full:
            factor = np.linalg.cholesky(self.covariances)
            log_determinant = 2 * np.log(np.diagonal(factor, 0, -2, -1)).sum(-1)
            precision = np.linalg.inv(self.covariances)
            linear = (precision @ self.means[..., None])[..., 0]
            places, factors, _ = _pairs(dimensions)
            quadratic = precision.reshape(*linear.shape[:-1], -1).take(places, axis=-1) * factors
        else:
            log_determinant = np.log(self.covariances).sum(-1)
            linear = self.means / self.covariances
            quadratic = -0.5 / self.covariances
        constant = log_weights - 0.5 * (
            dimensions * np.log(2 * np.pi) + log_determinant + (linear * self.means).sum(-1)
        )
        return np.concatenate([linear, quadratic, constant[..., None]], axis=-1)
