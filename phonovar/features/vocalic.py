"""Finding the vocalic part of a word: its strongest stretch of loud, periodic sound."""

import numpy as np
from scipy.fft import irfft, next_fast_len, rfft

from phonovar.features.frames import Framing

WINDOW_SECONDS = 0.04
LEVEL_SECONDS = 0.02
PITCH_HZ = (60, 500)
# Voicing is clearest below this, and hum is below the lowest pitch.
HIGHEST_HZ = 2000
# Creak is hardly periodic, but no consonant's noise is this near the vowel's level down there.
CREAK_DB = 12
BRIDGED_FRAMES = 5
SHORTEST_FRAMES = 3


def vocalic_span(
    samples: np.ndarray, rate: int, floor_db: float = 25, voicing: float = 0.35
) -> tuple[int, int] | None:
    """The first sample and the one after the last, or None if nothing is voiced.

    A frame counts if its periodicity reaches `voicing` and it is within `floor_db` of the
    loudest such frame, or if it is nearly as loud and as low in frequency as a vowel, as creak
    is. Gaps of up to 50 ms are bridged.
    """
    framing = Framing.at(rate, WINDOW_SECONDS)
    power = levels(samples, rate)
    periodicity, low_share = voice_measures(_centred(samples, framing), framing)
    periodic = periodicity >= voicing
    if not periodic.any():
        return None
    level = power / power[periodic].max().clip(1e-9)
    creaky = (level * low_share > 10 ** (-CREAK_DB / 10)) & (low_share > 0.5)
    voiced = np.pad((periodic | creaky) & (level > 10 ** (-floor_db / 10)), 1)
    # Noise passes for periodic now and then, but seldom in two frames running.
    frames = np.flatnonzero(voiced[1:-1] & (voiced[:-2] | voiced[2:]))
    stretches = np.split(frames, np.flatnonzero(np.diff(frames) > BRIDGED_FRAMES + 1) + 1)
    best = max(stretches, key=lambda stretch: power[stretch].sum())
    if len(best) < SHORTEST_FRAMES:
        return None
    start, end = int(best[0]) * framing.shift, (int(best[-1]) + 1) * framing.shift
    return start, min(end, len(samples))


def levels(samples: np.ndarray, rate: int) -> np.ndarray:
    """The power around each 10 ms step."""
    framing = Framing.at(rate, LEVEL_SECONDS)
    return framing.frames(_centred(samples, framing)).var(axis=1)


def voice_measures(samples: np.ndarray, framing: Framing) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's autocorrelation peak, and the share of its power in the band of the voice."""
    window, frames = np.hanning(framing.width).astype(np.float32), framing.frames(samples)
    lags = slice(framing.rate // PITCH_HZ[1], framing.rate // PITCH_HZ[0])
    size = next_fast_len(framing.width + lags.stop, real=True)
    # Magnitude, not power: a formant ringing in the noise of an /h/ then counts for little.
    spectra = np.abs(rfft((frames - frames.mean(axis=1, keepdims=True)) * window, size))
    hertz = np.arange(spectra.shape[1]) * framing.rate / size
    low = spectra * ((hertz >= PITCH_HZ[0]) & (hertz <= HIGHEST_HZ))
    correlation = irfft(low, size)
    taper = irfft(np.abs(rfft(window, size)) ** 2, size)
    peaks = (correlation[:, lags] * (taper[0] / taper[lags])).max(axis=1)
    low_share = np.vecdot(low, low) / np.vecdot(spectra, spectra).clip(1e-9)
    return peaks / correlation[:, 0].clip(1e-9), low_share


def _centred(samples: np.ndarray, framing: Framing) -> np.ndarray:
    """Padded so that frame t is centred on the t-th 10 ms of the samples."""
    before = (framing.width - framing.shift) // 2
    after = framing.width - framing.shift - before + -len(samples) % framing.shift
    return np.pad(samples, (before, after), mode="edge") if len(samples) else samples
