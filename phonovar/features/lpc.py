"""Cepstra from linear prediction by the autocorrelation method."""

import numpy as np

from phonovar.features.frames import Framing
from phonovar.formats.samples import checked_rate, scaled

WINDOW_SECONDS = 0.02


def lpc_cepstra(samples: np.ndarray, rate: int, order: int = 12) -> np.ndarray:
    """Rows of c1..cN of 1/A(z), for each frame that is not digital silence.

    The samples are integers, floats in [-1, 1] or floats at 16-bit scale.
    """
    samples, framing = scaled(samples), Framing.at(checked_rate(rate), WINDOW_SECONDS)
    frames = framing.frames(samples)[framing.audible(samples)] * np.hamming(framing.width)
    lags = [np.vecdot(frames[:, k:], frames[:, : framing.width - k]) for k in range(order + 1)]
    predictor = _levinson(np.array(lags))
    cepstra = np.empty_like(predictor)
    for n in range(order):
        weights = np.arange(1, n + 1) / (n + 1)
        cepstra[n] = predictor[n] + weights @ (cepstra[:n] * predictor[:n][::-1])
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
