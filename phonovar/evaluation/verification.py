"""How good likelihood ratios are: the equal error rate, Cllr and its minimum.

`same` and `different` are natural log ratios of trials with the same and with another speaker.
"""

import numpy as np
from scipy.optimize import isotonic_regression


def cllr(same: np.ndarray, different: np.ndarray) -> float:
    """In bits (Brümmer and du Preez, 2006): 0 is perfect, and 1 is no better than silence."""
    return float(np.logaddexp(0, -same).mean() + np.logaddexp(0, different).mean()) / np.log(4)


def min_cllr(same: np.ndarray, different: np.ndarray) -> float:
    """Cllr after the best calibration that keeps the trials' order."""
    hits, alarms = _pooled(same, different)
    both = (hits > 0) & (alarms > 0)
    hits, alarms = hits[both], alarms[both]
    return float(hits @ np.log2(1 + alarms / hits) + alarms @ np.log2(1 + hits / alarms)) / 2


def equal_error_rate(same: np.ndarray, different: np.ndarray) -> float:
    """Where the convex hull of the ROC has as many misses as false alarms."""
    misses, alarms = _rates(*_pooled(same, different))
    return float(np.interp(0, misses - alarms, misses))


def error_rates(same: np.ndarray, different: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rates of misses and of false alarms at every threshold, as in a DET plot."""
    return _rates(*_shares(same, different))


def _shares(same: np.ndarray, different: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The share of each kind of trial at each distinct value, from the lowest."""
    values, places = np.unique(np.concatenate([same, different]), return_inverse=True)
    hits, alarms = (
        np.bincount(own, minlength=len(values)) for own in np.split(places, [len(same)])
    )
    return hits / len(same), alarms / len(different)


def _pooled(same: np.ndarray, different: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`_shares`, with neighbours pooled until their ratio never falls."""
    hits, alarms = _shares(same, different)
    starts = isotonic_regression(hits / (hits + alarms), weights=hits + alarms).blocks[:-1]
    return np.add.reduceat(hits, starts), np.add.reduceat(alarms, starts)


def _rates(hits: np.ndarray, alarms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.append(0, hits.cumsum()), np.append(alarms[::-1].cumsum()[::-1], 0)
