"""The balanced score, and the duration classes."""

from collections.abc import Iterator

import numpy as np

from phonovar.evaluation.trials import Trials

DURATIONS = ("ALL", "SHORT", "MED", "LONG")


def duration_limits(seconds: np.ndarray, threshold: float) -> tuple[float, float]:
    """The durations whose logarithms lie `threshold` standard deviations from the mean."""
    if len(seconds) < 2 or np.ptp(seconds) == 0:
        return 0, np.inf
    logs = np.log(seconds)
    lower, upper = np.exp(logs.mean() + threshold * logs.std() * np.array([-1, 1]))
    return float(lower), float(upper)


def duration_spans(lower: float, upper: float) -> dict[str, tuple[float, float]]:
    """The seconds from and to which each duration class runs."""
    return {"SHORT": (0, lower), "MED": (lower, upper), "LONG": (upper, np.inf)}


def duration_of(
    seconds: np.ndarray, lower: float | np.ndarray, upper: float | np.ndarray
) -> np.ndarray:
    return np.select([seconds < lower, seconds > upper], ["SHORT", "LONG"], "MED")


def duration_classes(tests: Trials, threshold: float) -> np.ndarray:
    """SHORT, MED or LONG for each segment, by the limits of its class and replication."""
    seconds, limits = tests.seconds, np.empty((len(tests), 2))
    group = tests.bpc.astype(int) * 2 + tests.replication
    for own in (group == number for number in np.unique(group)):
        limits[own] = duration_limits(seconds[own], threshold)
    return duration_of(seconds, *limits.T)


def speaker_means(
    values: np.ndarray,
    speaker: np.ndarray,
    unit: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> Iterator[np.ndarray]:
    """Each speaker's mean of (segments, systems), without the values that are NaN.

    Given each segment's `unit` and `weights` (draws, units), a mean is (draws, systems).
    """
    order = np.argsort(speaker, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(speaker[order])) + 1):
        known = ~np.isnan(values[own])
        both = np.stack([np.where(known, values[own], 0), known])
        if unit is None or weights is None:
            sums, counts = both.sum(axis=1)
        else:
            by_unit = np.argsort(unit[own], kind="stable")
            units, starts = np.unique(unit[own][by_unit], return_index=True)
            sums, counts = weights[:, units] @ np.add.reduceat(both[:, by_unit], starts, axis=1)
        yield ratio(sums, counts)


def balanced(
    values: np.ndarray,
    speaker: np.ndarray,
    unit: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """The mean in which each speaker who has a value counts equally; NaN if none has."""
    total = speakers = np.zeros(())
    for mean in speaker_means(values, speaker, unit, weights):
        total, speakers = total + np.nan_to_num(mean), speakers + ~np.isnan(mean)
    return ratio(total, speakers)


def ratio(sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return np.divide(sums, counts, out=np.full(np.shape(sums), np.nan), where=counts > 0)
