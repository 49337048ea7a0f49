"""Log power in 80 mel bands, on one scale of hertz whatever the sampling rate."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from phonovar.features.frames import fourier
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
    return np.concatenate([band_levels(own, rate) for own in fourier_blocks(samples, rate)])


def fourier_blocks(samples: np.ndarray, rate: int) -> Iterator[np.ndarray]:
    """The transforms (frames, bins) of a few frames at a time, with a bin every BIN_HERTZ."""
    framing, window = FrontEnd.framing(rate), _window(rate)
    for block in framing.blocks(samples.astype(np.float32, copy=False)):
        yield fourier(framing.centred_frames(block), window, _size(rate))


def band_levels(transforms: np.ndarray, rate: int) -> np.ndarray:
    filterbank = _filterbank(rate)
    power = np.square(np.abs(transforms[:, : len(filterbank)])) @ filterbank
    return np.log(power + FLOOR).astype(np.float16)


def log_power(spectra: np.ndarray) -> np.ndarray:
    """Of each whole frame."""
    return np.log(np.exp(spectra, dtype=np.float32) @ WIDTHS)


def _size(rate: int) -> int:
    return round(rate / BIN_HERTZ)


@cache
def _window(rate: int) -> np.ndarray:
    window = np.hanning(FrontEnd.framing(rate).width + 2)[1:-1]
    return (window / np.sqrt(window @ window * rate / 16000)).astype(np.float32)


@cache
def _filterbank(rate: int) -> np.ndarray:
    hertz = np.fft.rfftfreq(_size(rate), 1 / rate)
    position = np.interp(hertz[hertz < HIGHEST], EDGES, np.arange(BANDS + 2))
    triangles = np.maximum(1 - np.abs(position[:, None] - np.arange(1, BANDS + 1)), 0)
    return (triangles / np.maximum(triangles.sum(axis=0), 1e-9)).astype(np.float32)
