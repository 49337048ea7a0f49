"""A source-filter synthesiser: pulses and noise, shaped frame by frame in the spectrum.

Keep the order of its sums: a TextGrid that a user has corrected is tied to the very samples.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from phonovar.corpus.demo.design import RATE
from phonovar.features.frames import fourier

HOP, FFT = 128, 512
BLOCK = 64  # frames shaped at once, so that their arrays stay in the processor's cache
FREQUENCIES = np.linspace(0, RATE / 2, FFT // 2 + 1, dtype=np.float32)
WINDOW = np.pad(np.hanning(2 * HOP + 1)[:-1], HOP).astype(np.float32)
LEVEL, ROOM_NOISE = 2500, 6  # at 16-bit scale


@dataclass(frozen=True)
class Tracks:
    """What the voice does, every HOP samples. Frequencies are in Hz."""

    formants: np.ndarray  # (frames, 5)
    bandwidths: np.ndarray  # (frames, 5)
    pitch: np.ndarray
    tilt: np.ndarray  # (1,): where the glottal spectrum starts to fall faster
    voicing: np.ndarray
    aspiration: np.ndarray
    frication: np.ndarray
    noise_peak: np.ndarray
    nasality: np.ndarray
    nasal_zero: np.ndarray


def synthesise(tracks: Tracks, random: np.random.Generator) -> np.ndarray:
    count = len(tracks.pitch)
    sources = _framed(_pulses(tracks.pitch)), _framed(random.standard_normal(count * HOP, "f4"))
    rows = {name: np.asarray(v, np.float32).reshape(len(v), -1) for name, v in vars(tracks).items()}
    tilt = rows.pop("tilt")
    glottis = 1 / np.sqrt((1 + (FREQUENCIES / 150) ** 2) * (1 + (FREQUENCIES / tilt) ** 2))
    pieces = np.empty((count, FFT), np.float32)
    for start in range(0, count, BLOCK):
        own = slice(start, start + BLOCK)
        voiced, noisy = _gains({name: values[own] for name, values in rows.items()}, glottis)
        pulses, noise = (fourier(frames[own], WINDOW, FFT) for frames in sources)
        pulses *= voiced
        noise *= noisy
        pieces[own] = np.fft.irfft(np.add(pulses, noise, out=noise))
    samples = np.zeros((count + FFT // HOP, HOP), np.float32)
    for i, part in enumerate(np.hsplit(pieces, FFT // HOP)):
        samples[i : i + count] += part
    speech = samples.ravel()[FFT // 2 :][: count * HOP]
    return LEVEL * speech + ROOM_NOISE * random.standard_normal(len(speech), np.float32)


def _gains(t: dict[str, np.ndarray], glottis: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The spectra (frames, bins) that shape the pulses and the noise."""
    tract = _resonance(t["formants"], t["bandwidths"])
    tract *= 1 - t["nasality"] / (1 + ((FREQUENCIES - t["nasal_zero"]) / 300) ** 2)
    hiss = _resonance(t["noise_peak"], t["noise_peak"] / 3) * FREQUENCIES / t["noise_peak"]
    noisy = t["aspiration"] * _unit(tract) + t["frication"] * _unit(hiss)
    return t["voicing"] * _unit(tract * glottis), noisy


def _resonance(centres: np.ndarray, bandwidths: np.ndarray) -> np.ndarray:
    """The gain of digital resonators in cascade, up to a factor for each frame."""
    cosine = np.cos(np.float32(2 * np.pi / RATE) * FREQUENCIES)
    radius = np.exp(np.float32(-np.pi / RATE) * bandwidths)
    angle = np.float32(2 * np.pi / RATE) * centres
    nearest = (1 + radius**2) / (2 * radius) * np.cos(angle)
    damping = ((1 - radius**2) / (2 * radius) * np.sin(angle)) ** 2
    power, own = np.ones((2, len(centres), len(cosine)), np.float32)
    for i in range(centres.shape[1]):
        np.square(np.subtract(cosine, nearest[:, i, None], out=own), out=own)
        power *= np.add(own, damping[:, i, None], out=own)
    return 1 / np.sqrt(power)


def _unit(gain: np.ndarray) -> np.ndarray:
    return gain / np.sqrt(np.vecdot(gain, gain) / gain.shape[1])[:, None]


def _pulses(pitch: np.ndarray) -> np.ndarray:
    """A pulse train of unit power."""
    cycles = np.cumsum(np.repeat(pitch / RATE, HOP))
    pulses = np.zeros(len(cycles), np.float32)
    at = np.searchsorted(cycles, np.arange(1, int(cycles[-1])))
    pulses[at] = np.sqrt(RATE / pitch[at // HOP])
    return pulses - pulses.mean()


def _framed(source: np.ndarray) -> np.ndarray:
    return sliding_window_view(np.pad(source, FFT // 2), FFT)[:-1:HOP]
