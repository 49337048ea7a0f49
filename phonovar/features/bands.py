"""Mel spectrograms from which the noise, the microphone and the level have been taken out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from phonovar.features.frames import Framing, fourier
from phonovar.quantiles import quantiles

WINDOW_SECONDS = 0.025
# The bands end below 4 kHz, so that every sample rate from 8 kHz up gives the same numbers.
EDGES_MEL = 1127 * np.linspace(np.log1p(60 / 700), np.log1p(3800 / 700), 26)
EDGES_HZ = 700 * np.expm1(EDGES_MEL / 1127)
CENTRES_HZ = EDGES_HZ[1:-1]
SMOOTHED_FRAMES = 3
ROUNDING_NOISE = 1 / 12 / len(CENTRES_HZ)  # of 16-bit samples
# If the quiet frames are nearer than this to the loud ones, they are speech and not a pause.
PAUSE_DB = 12
# The equaliser lifts no band by more than this above the strongest, since it lifts noise too.
MOST_GAIN_DB = 45
LEAST_SESSION = 3
TINY = 1e-6


@dataclass(frozen=True)
class Spectrogram:
    """One take. Frame t is centred on its t-th 10 ms."""

    power: np.ndarray  # (frames, bands): what stands above the noise, smoothed
    noise: np.ndarray  # (bands,); zero if no pause shows it

    def part(self, start: int, end: int) -> "Spectrogram":
        return Spectrogram(self.power[start:end].copy(), self.noise)


def spectrogram(samples: np.ndarray, rate: int, context: np.ndarray | None = None) -> Spectrogram:
    """The noise is read from `context`, if the take is part of a longer recording."""
    power = band_powers(samples, rate)
    noise = noise_floor(power if context is None else band_powers(context, rate))
    return Spectrogram(np.maximum(smoothed(power, SMOOTHED_FRAMES) - noise, 0) + TINY, noise)


def band_powers(samples: np.ndarray, rate: int) -> np.ndarray:
    """The power in each band around each 10 ms step: (frames, bands)."""
    framing = Framing.at(rate, WINDOW_SECONDS)
    (window, size, filters), powers = _analysis(framing), []
    for block in framing.blocks(centred(samples.astype(np.float32, copy=False), framing)):
        spectra = fourier(framing.centred_frames(block), window, size)
        powers.append(np.abs(spectra[:, : len(filters)]) ** 2 @ filters)
    return np.concatenate(powers)


def noise_floor(power: np.ndarray) -> np.ndarray:
    """The mean spectrum of the quietest quarter of the frames, or of fewer in a trimmed take."""
    total = smoothed(power.sum(axis=1), 5)
    tenth, quarter = quantiles(total, 0.1, 0.25)
    noise = power[total <= min(quarter, 2 * tenth)].mean(axis=0) + ROUNDING_NOISE
    return noise * (noise.sum() < total.max() * from_db(-PAUSE_DB))


def equalised(takes: Sequence[Spectrogram], sessions: np.ndarray) -> list[np.ndarray]:
    """Each take's speech over the mean spectrum of its session, which cancels the microphone.

    The mean of only a take or two would hold their own differences, so such sessions are pooled.
    """
    _, sessions, sizes = np.unique(sessions, return_inverse=True, return_counts=True)
    if sizes.min() < LEAST_SESSION:
        sessions = np.zeros_like(sessions)
    spectra = np.array([take.power.mean(axis=0) + take.noise for take in takes])
    spectra /= spectra.sum(axis=1, keepdims=True)
    means = {session: spectra[sessions == session].mean(axis=0) for session in set(sessions)}
    gains = {s: 1 / (mean + mean.max() * from_db(-MOST_GAIN_DB)) for s, mean in means.items()}
    return [take.power * gains[session] for take, session in zip(takes, sessions, strict=True)]


def loudness(power: np.ndarray) -> np.ndarray:
    """Each frame's level in dB below the loudest. Amplitudes are added, so no one band rules."""
    level = 20 * np.log10(smoothed(np.sqrt(power).mean(axis=1), 3))
    return level - level.max()


def smoothed(values: np.ndarray, frames: int) -> np.ndarray:
    """The mean over a few frames around each, with the ends mirrored."""
    count = len(values)
    places = np.arange(count + frames - 1) - frames // 2
    mirrored = np.minimum(np.maximum(places, -1 - places), 2 * count - 1 - places)
    padded = values.take(mirrored, axis=0, mode="clip")
    return sum((padded[i : i + count] for i in range(1, frames)), padded[:count]) / frames


def from_db(decibels: float) -> float:
    return 10 ** (decibels / 10)


def centred(samples: np.ndarray, framing: Framing) -> np.ndarray:
    """Padded so that frame t is centred on the t-th 10 ms of the samples."""
    before = (framing.width - framing.shift) // 2
    after = framing.width - framing.shift - before + -len(samples) % framing.shift
    return np.concatenate([samples[:1].repeat(before), samples, samples[-1:].repeat(after)])


@cache
def _analysis(framing: Framing) -> tuple[np.ndarray, int, np.ndarray]:
    """The window, the transform's size, and the filters (bins, bands)."""
    window, size = np.hanning(framing.width).astype(np.float32), framing.rate // 25
    mels = 1127 * np.log1p(np.arange(size // 2 + 1) * framing.rate / size / 700)
    distance = np.abs(mels[mels < EDGES_MEL[-1], None] - EDGES_MEL[1:-1]) / np.diff(EDGES_MEL)[0]
    filters = np.maximum(1 - distance, 0).astype(np.float32)
    return window, size, filters / (size * window @ window / 2)
