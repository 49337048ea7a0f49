"""Mel cepstra and energy, as HTK's MFCC_E defines them."""

from functools import cache

import numpy as np

from phonovar.features.frames import Framing, fourier
from phonovar.formats.samples import checked_rate, scaled

WINDOW_SECONDS = 0.0256
PRE_EMPHASIS = np.float32(0.97)
LIFTER = 22
ENERGY_RANGE = 50 * np.log(10) / 10  # 50 dB


def mel_cepstra(
    samples: np.ndarray, rate: int, cepstra: int = 22, channels: int = 26
) -> np.ndarray:
    """Rows of c1..cN and normalised energy.

    The samples are integers, floats in [-1, 1] or floats at 16-bit scale.
    """
    framing = Framing.at(checked_rate(rate), WINDOW_SECONDS)
    samples = scaled(samples).astype(np.float32, copy=False)
    coefficients = [
        log_bands(magnitudes(block, framing), rate, channels) @ cosines(cepstra, channels)
        for block in framing.blocks(samples)
    ]
    return np.column_stack([np.concatenate(coefficients), energy(samples, framing)])


def magnitudes(samples: np.ndarray, framing: Framing) -> np.ndarray:
    """The magnitude spectrum of each pre-emphasised, Hamming-windowed frame."""
    emphasised = samples.copy()
    emphasised[1:] -= PRE_EMPHASIS * samples[:-1]
    frames = framing.frames(emphasised).copy()
    # Emphasis is within the frame, so its first sample has none before it.
    frames[:, 0] = samples[:: framing.shift][: len(frames)] * (1 - PRE_EMPHASIS)
    return np.abs(fourier(frames, _hamming(framing.width), 1 << (framing.width - 1).bit_length()))


def log_bands(spectra: np.ndarray, rate: int, channels: int) -> np.ndarray:
    return np.log(np.maximum(spectra @ _filterbank(rate, spectra.shape[1], channels), 1))


def energy(samples: np.ndarray, framing: Framing) -> np.ndarray:
    """Log energy, floored 50 dB below the file's maximum and scaled to peak at 1."""
    logs = np.log(np.maximum(framing.energies(samples), np.float32(1e-20)))
    below = np.minimum(logs.max(initial=-np.inf) - logs, np.float32(ENERGY_RANGE))
    return 1 - np.float32(0.1) * below


@cache
def _hamming(width: int) -> np.ndarray:
    return np.hamming(width).astype(np.float32)


@cache
def _filterbank(rate: int, bins: int, channels: int) -> np.ndarray:
    mels = 1127 * np.log1p(np.linspace(0, rate / 2, bins) / 700)
    position = mels / mels[-1] * (channels + 1)
    distance = np.abs(position[:, None] - np.arange(1, channels + 1))
    return np.maximum(1 - distance, 0).astype(np.float32)


@cache
def cosines(cepstra: int, channels: int) -> np.ndarray:
    """The matrix from log bands to liftered cepstra."""
    j, k = np.arange(1, cepstra + 1), np.arange(channels)[:, None] + 0.5
    # A lifter shorter than the cepstrum would pass through zero.
    length = max(LIFTER, cepstra)
    lifter = 1 + length / 2 * np.sin(np.pi * j / length)
    return (np.sqrt(2 / channels) * np.cos(np.pi * j * k / channels) * lifter).astype(np.float32)
