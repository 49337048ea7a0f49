"""Other rooms, microphones and noise, simulated on power spectra (pieces, frames, bands)."""

from functools import cache

import numpy as np

from phonovar.features.spectrum import BANDS, BIN_HERTZ, CENTRES, WIDTHS

NEPERS = np.log(10) / 10  # of power, in a decibel
RIPPLES = np.arange(1, 17)
SHAPES = np.cos(np.pi * RIPPLES[:, None] * (np.arange(BANDS) + 0.5) / BANDS) / RIPPLES[:, None]


def through_rooms(power: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each piece with an echo that dies away, and that each band takes up in its own measure."""
    pieces, frames, _ = power.shape
    decay = 10 ** (-6 * 0.01 / rng.uniform(0.1, 0.7, (pieces, 1)))
    share = 10 ** (rng.uniform(-30, 0, (pieces, 1)) / 10)
    modes = rng.gamma(3, 1 / 3, (pieces, BANDS))
    uptake, decay = (share * modes * (1 - decay)).astype(np.float32), decay.astype(np.float32)
    heard, echo = power.copy(), power.mean(axis=1) / (1 - decay) / 4
    for frame in range(frames):
        heard[:, frame] += uptake * echo
        echo = decay * echo + power[:, frame]
    return heard


def microphones(count: int, rng: np.random.Generator) -> np.ndarray:
    """Log gains (count, bands): a smooth response, a ripple from reflections and a bass cut."""
    smooth = rng.normal(size=(count, len(SHAPES))) @ SHAPES * rng.uniform(0, 7, (count, 1))
    ripple = rng.normal(size=(count, BANDS + 1)) * rng.uniform(0, 1.5, (count, 1))
    bass = np.log1p((rng.uniform(0, 1, (count, 1)) ** 2 * 250 / CENTRES) ** 4)
    return ((smooth + ripple[:, 1:] + ripple[:, :-1]) * NEPERS - bass).astype(np.float32)


def telephones(count: int, rng: np.random.Generator) -> np.ndarray:
    """Log gains (count, bands) of Butterworth filters from about 300 to about 3,400 Hz."""
    low, high = rng.uniform(220, 340, (count, 1)), rng.uniform(3300, 3800, (count, 1))
    return -np.log1p(((CENTRES**2 - low * high) / (CENTRES * (high - low))) ** 8, dtype=np.float32)


def noise(
    power: np.ndarray, snr_db: np.ndarray, slope: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Noise to add to each piece. Its power falls as frequency ** -slope: 0 is white, 1 pink."""
    pieces, frames, _ = power.shape
    colour = (CENTRES + 100) ** -slope[:, None]
    level = power.mean(axis=1) @ WIDTHS / (colour @ WIDTHS) * 10 ** (-snr_db / 10)
    flicker = _flicker()
    chosen = flicker[rng.integers(len(flicker), size=(pieces, frames))]
    return chosen * (colour * level[:, None]).astype(np.float32)[:, None]


def in_other_sessions(power: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each piece in a quiet room of its own, through a microphone of its own, as loud as it was."""
    count = len(power)
    heard = through_rooms(power, rng) * np.exp(microphones(count, rng))[:, None]
    heard += noise(heard, rng.uniform(25, 60, count), rng.uniform(0, 2, count), rng)
    return heard * ((power.sum(axis=1) @ WIDTHS) / (heard.sum(axis=1) @ WIDTHS))[:, None, None]


def as_pieces(spectra: np.ndarray, frames: int = 100) -> np.ndarray:
    """Power from log spectra (frames, bands). The last piece is filled up from the first."""
    shape = -(-len(spectra) // frames), frames, BANDS
    return np.exp(np.resize(spectra, shape), dtype=np.float32)


@cache
def _flicker() -> np.ndarray:
    """Frames of white noise. A wider band averages more bins, and so varies less."""
    freedom = np.hypot(1, 0.72 * WIDTHS / BIN_HERTZ)
    return np.random.default_rng(0).gamma(freedom, 1 / freedom, (4096, BANDS)).astype(np.float32)
