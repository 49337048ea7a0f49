"""Cepstra from linear prediction by the autocorrelation method."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from phonovar.features.frames import Framing
from phonovar.formats.samples import checked_rate, scaled

WINDOW_SECONDS = 0.02


def lpc_cepstra(samples: np.ndarray, rate: int, order: int = 12) -> np.ndarray:
    """Rows of c1..cN of 1/A(z), for each frame that is not digital silence.

    The samples are integers, floats in [-1, 1] or floats at 16-bit scale.
    """
    return cepstra_of(autocorrelations(scaled(samples), checked_rate(rate), order))


def autocorrelations(samples: np.ndarray, rate: int, order: int) -> np.ndarray:
    """(order + 1, frames), from samples at 16-bit scale."""
    framing = Framing.at(rate, WINDOW_SECONDS)
    windowed = framing.frames(samples)[framing.audible(samples)] * np.hamming(framing.width)
    padded = np.hstack([windowed, np.zeros((len(windowed), order))])
    return np.vecdot(sliding_window_view(padded, framing.width, axis=1), windowed[:, None]).T


def cepstra_of(lags: np.ndarray) -> np.ndarray:
    """(frames, order), from autocorrelations. Many takes' at once cost little more than one's."""
    predictor = _levinson(np.ascontiguousarray(lags))
    cepstra = np.empty_like(predictor)
    for n in range(len(predictor)):
        weights = np.arange(1, n + 1)[:, None] / (n + 1)
        cepstra[n] = predictor[n] + (weights * cepstra[:n] * predictor[:n][::-1]).sum(axis=0)
    return cepstra.T


def _levinson(lags: np.ndarray) -> np.ndarray:
    """Predictor coefficients (order, frames) from autocorrelations (order + 1, frames)."""
    predictor = np.zeros_like(lags[1:])
    error = lags[0].copy()
    for n in range(len(predictor)):
        residual = lags[n + 1] - (predictor[:n] * lags[n:0:-1]).sum(axis=0)
        # Only rounding, on a pure tone, can take this to 1 or beyond.
        reflection = np.clip(residual / error, -1 + 1e-9, 1 - 1e-9)
        predictor[:n] -= reflection * predictor[:n][::-1]
        predictor[n] = reflection
        error *= 1 - reflection**2
    return predictor
