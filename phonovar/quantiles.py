"""Quantiles by sorting, which on short columns is several times as fast as np.quantile."""

import numpy as np


def quantile(ordered: np.ndarray, share: float) -> np.ndarray:
    """Along the first axis, on which the values are sorted, with linear interpolation."""
    below, part = divmod(share * (len(ordered) - 1), 1)
    return (1 - part) * ordered[int(below)] + part * ordered[int(below) + (part > 0)]
