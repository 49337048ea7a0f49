"""95% intervals. In an array of draws, row 0 is the estimate and the rest are resamples."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from phonovar.quantiles import quantiles

Z = 1.959964


class Interval(NamedTuple):
    estimate: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def within(self, least: float, most: float) -> "Interval":
        return Interval(self.estimate, np.maximum(self.low, least), np.minimum(self.high, most))


def resampling_weights(units: int, resamples: int, random: np.random.Generator) -> np.ndarray:
    """How often each unit is drawn: (1 + resamples, units), starting with the sample itself."""
    drawn = random.multinomial(units, np.full(units, 1 / units), resamples)
    return np.vstack([np.ones(units), drawn])


def interval(draws: np.ndarray) -> Interval:
    """Percentiles of the resamples, moved so that their mean is the estimate.

    Resampling makes a variance look smaller, and unmoved percentiles would inherit that.
    """
    low, high = quantiles(draws[1:] - draws[1:].mean(axis=0), 0.025, 0.975)
    return Interval(draws[0], draws[0] + low, draws[0] + high)


def widened(draws: np.ndarray, units: int, groups: int = 1) -> np.ndarray:
    """Resamples spread as Student's interval is, since those of a few units vary too little.

    The units were resampled within `groups`. With only one in each, the resamples become NaN.
    """
    free, centre = units - groups, draws[1:].mean(axis=0)
    factor = stdtrit(free, 0.975) / Z * np.sqrt(units / free) if free > 0 else np.nan
    return np.concatenate([draws[:1], centre + factor * (draws[1:] - centre)])


def simultaneous(draws: np.ndarray) -> Interval:
    """Intervals on the columns of (1 + resamples, quantities) that all hold together."""
    deviations = draws[1:] - draws[1:].mean(axis=0)
    spread = deviations.std(axis=0)
    width = spread * np.quantile((np.abs(deviations) / spread.clip(1e-12)).max(axis=1), 0.95)
    return Interval(draws[0], draws[0] - width, draws[0] + width)


def proportion(hits: np.ndarray) -> Interval:
    """Wilson's interval."""
    n, share = len(hits), np.mean(hits)
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    width = Z * np.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Interval(share, centre - width, centre + width)


def mean(values: np.ndarray) -> Interval:
    """Student's interval."""
    width = stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(values))
    return Interval(values.mean(), values.mean() - width, values.mean() + width)


def correlation(value: float, count: int) -> Interval:
    """Fisher's interval, with the wider spread of a rank correlation."""
    centre, width = np.arctanh(np.clip(value, -0.999999, 0.999999)), Z * np.sqrt(1.06 / (count - 3))
    return Interval(np.asarray(value), np.tanh(centre - width), np.tanh(centre + width))


def bonferroni(count: int) -> float:
    """How many standard errors make `count` intervals hold together."""
    return float(ndtri(1 - 0.025 / count))
