"""Quantiles by sorting, which on short columns is several times as fast as np.quantile."""

import numpy as np


def quantiles(values: np.ndarray, *shares: float) -> list[np.ndarray]:
    """Along the first axis, with linear interpolation."""
    ordered = np.sort(values, axis=0)
    places = (divmod(share * (len(ordered) - 1), 1) for share in shares)
    return [
        (1 - part) * ordered[int(below)] + part * ordered[int(below) + (part > 0)]
        for below, part in places
    ]
