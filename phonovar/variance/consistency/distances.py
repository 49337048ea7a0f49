"""From the distances between a cell's takes to its variability, and the takes that stand out."""

from dataclasses import dataclass

import numpy as np

from phonovar.features.frames import cosine_basis
from phonovar.features.warping import ring_distances

LEAST_TAKES = 3
CEPSTRA = 11
# The level counts half, and the finer shape of the spectrum, where formants show, counts more.
LIFTER = np.r_[0.5, np.arange(1, CEPSTRA) ** 0.75].astype(np.float32)
PARTNERS = 40  # the most takes with which one is compared
NEAREST_SHARE = 0.1
OUTLIER_RATIO = 1.29
FADING_RATIOS = (1.3, 1.8)
SAME_WORD = 0.42  # takes that match this well are the same word, however steady the others are


@dataclass(frozen=True)
class Comparison:
    """Each take against its partners."""

    partners: np.ndarray  # (takes, partners)
    ratios: np.ndarray  # likewise: the distance between frames that match, over that between any
    distances: np.ndarray  # (takes,): from those most like it, as a multiple of the median take's

    @property
    def outliers(self) -> np.ndarray:
        return self._excess > OUTLIER_RATIO

    @property
    def weights(self) -> np.ndarray:
        """These fall gradually: a take that dropped out at a threshold would jolt the measure."""
        return np.interp(self._excess, FADING_RATIOS, [1, 0])

    @property
    def _excess(self) -> np.ndarray:
        """The distances, but 1 for the takes that always count in full."""
        far = self.distances > np.sort(self.distances)[LEAST_TAKES - 1]
        return np.where(far & (_nearest(self.ratios) > SAME_WORD), self.distances, 1)

    def variability(self) -> tuple[float, float]:
        """The mean over pairs of the log ratio, and its jackknife standard error."""
        sums, counts = self._sums(self.weights)
        without = (sums.sum() - 2 * sums) / (counts.sum() - 2 * counts)
        return sums.sum() / counts.sum(), np.sqrt((len(sums) - 1) * without.var())

    def drift(self) -> float:
        """How far that mean is higher in the later half of the takes than in the earlier."""
        later = np.arange(len(self.partners)) >= len(self.partners) // 2
        sums, counts = np.sum([self._sums(self.weights * half) for half in (~later, later)], 2).T
        return np.diff(sums / counts)[0] if counts.min() > 2 else np.nan

    def _sums(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        both = weights[:, None] * weights[self.partners]
        return (both * np.log(self.ratios)).sum(axis=1), both.sum(axis=1)


def cepstra(log_bands: np.ndarray) -> np.ndarray:
    return log_bands @ cosine_basis(log_bands.shape[-1], CEPSTRA)


def compare(takes: np.ndarray) -> Comparison:
    """From cepstra (takes, frames, coefficients).

    Up to 41 takes are all compared. More are put in a ring in a fixed random order, where each
    meets the 20 on either side, so that the work grows only as the number of takes does.
    """
    count = len(takes)
    reach, ring = min(count, PARTNERS) // 2, np.random.default_rng(0).permutation(count)
    warped, unwarped = np.clip(ring_distances(takes[ring] * LIFTER, reach), 1e-3, None)
    # Words differ most in the coarse shape of their spectra, which the lifter plays down.
    coarse = ring_distances(takes[ring, :: 1 + (takes.shape[1] > 20)], reach)[0].clip(1e-3)
    place, steps = ring.argsort()[:, None], np.arange(1, reach + 1)

    def both_ways(values: np.ndarray) -> np.ndarray:
        """In the takes' own order. In an even ring, the take opposite is met only once."""
        return np.hstack([values[place, steps - 1], values[place - steps, steps - 1]])[
            :, : count - 1
        ]

    partners = ring[(place + np.r_[steps, -steps][: count - 1]) % count]
    nearest = _nearest(both_ways(coarse))
    return Comparison(partners, both_ways(warped / unwarped), nearest / np.median(nearest))


def _nearest(distances: np.ndarray) -> np.ndarray:
    return np.quantile(distances, NEAREST_SHARE, axis=1)
