"""Log power in 80 mel bands, on one scale of hertz whatever the sampling rate."""

from functools import cache

import numpy as np

from phonovar.features.frames import Framing
from phonovar.features.front_ends import FrontEnd

BIN_HERTZ = 31.25
BANDS = 80
# Below and above these, recordings differ by their rumble and their resampler.
LOWEST, HIGHEST = 50, 7600
FLOOR = 1e-3  # far below the quantiser's noise, which is 1/12
EDGES = np.geomspace(700 + LOWEST, 700 + HIGHEST, BANDS + 2) - 700
CENTRES, WIDTHS = EDGES[1:-1], (EDGES[2:] - EDGES[:-2]).astype(np.float32) / 2


def log_spectra(samples: np.ndarray, rate: int) -> np.ndarray:
    """Rows (frames, 80), from samples at 16-bit scale. Bands past half the rate are at FLOOR."""
    framing, size = FrontEnd.framing(rate), round(rate / BIN_HERTZ)
    window, filterbank = _analysis(framing, size)
    rows = []
    for block in framing.blocks(samples.astype(np.float32, copy=False)):
        frames = framing.frames(block)
        spectra = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * window, size)
        power = np.square(np.abs(spectra[:, : len(filterbank)])) @ filterbank
        rows.append(np.log(power + FLOOR).astype(np.float16))
    return np.concatenate(rows)


def log_power(spectra: np.ndarray) -> np.ndarray:
    """Of each whole frame."""
    return np.log(np.exp(spectra, dtype=np.float32) @ WIDTHS)


def relative_spectra(samples: np.ndarray, rate: int) -> np.ndarray:
    """`log_spectra` less the power of the loudest frame, so that the gain does not matter."""
    spectra = log_spectra(samples, rate)
    return spectra - np.float16(log_power(spectra).max(initial=0))


SPECTRA = FrontEnd("spectra", relative_spectra)


@cache
def _analysis(framing: Framing, size: int) -> tuple[np.ndarray, np.ndarray]:
    window = np.hanning(framing.width + 2)[1:-1]
    window /= np.sqrt(window @ window * framing.rate / 16000)
    hertz = np.fft.rfftfreq(size, 1 / framing.rate)
    position = np.interp(hertz[hertz < HIGHEST], EDGES, np.arange(BANDS + 2))
    triangles = np.maximum(1 - np.abs(position[:, None] - np.arange(1, BANDS + 1)), 0)
    means = triangles / np.maximum(triangles.sum(axis=0), 1e-9)
    return window.astype(np.float32), means.astype(np.float32)
