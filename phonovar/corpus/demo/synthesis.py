"""A source-filter synthesiser: pulses and noise, shaped frame by frame in the spectrum."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from phonovar.corpus.demo.design import RATE
from phonovar.features.frames import fourier

HOP, FFT = 128, 512
FREQUENCIES = np.linspace(0, RATE / 2, FFT // 2 + 1, dtype=np.float32)
WINDOW = np.pad(np.hanning(2 * HOP + 1)[:-1], HOP).astype(np.float32)
LEVEL, ROOM_NOISE = 2500, 6  # at 16-bit scale


@dataclass(frozen=True)
class Tracks:
    """What the voice does, every HOP samples. Frequencies are in Hz."""

    formants: np.ndarray  # (frames, 5)
    bandwidths: np.ndarray  # (frames, 5)
    pitch: np.ndarray
    tilt: np.ndarray  # where the glottal spectrum starts to fall faster
    voicing: np.ndarray
    aspiration: np.ndarray
    frication: np.ndarray
    noise_peak: np.ndarray
    nasality: np.ndarray
    nasal_zero: np.ndarray


def synthesise(tracks: Tracks, random: np.random.Generator) -> np.ndarray:
    count = len(tracks.pitch)
    t = {name: np.asarray(v, np.float32).reshape(count, -1) for name, v in vars(tracks).items()}
    tract = _resonance(t["formants"], t["bandwidths"])
    tract *= 1 - t["nasality"] / (1 + ((FREQUENCIES - t["nasal_zero"]) / 300) ** 2)
    glottis = 1 / np.sqrt((1 + (FREQUENCIES / 150) ** 2) * (1 + (FREQUENCIES / t["tilt"]) ** 2))
    hiss = _resonance(t["noise_peak"], t["noise_peak"] / 3) * FREQUENCIES / t["noise_peak"]

    noise = _spectra(random.standard_normal(count * HOP, np.float32))
    spectra = _spectra(_pulses(tracks.pitch)) * (t["voicing"] * _unit(tract * glottis))
    spectra += noise * (t["aspiration"] * _unit(tract) + t["frication"] * _unit(hiss))
    pieces = np.fft.irfft(spectra).reshape(count, -1, HOP)
    samples = np.zeros((count + FFT // HOP, HOP), np.float32)
    for i in range(FFT // HOP):
        samples[i : i + count] += pieces[:, i]
    speech = samples.ravel()[FFT // 2 :][: count * HOP]
    return LEVEL * speech + ROOM_NOISE * random.standard_normal(len(speech), np.float32)


def _resonance(centres: np.ndarray, bandwidths: np.ndarray) -> np.ndarray:
    """The gain of digital resonators in cascade, up to a factor for each frame."""
    cosine = np.cos(np.float32(2 * np.pi / RATE) * FREQUENCIES)
    radius = np.exp(np.float32(-np.pi / RATE) * bandwidths)
    angle = np.float32(2 * np.pi / RATE) * centres
    nearest = (1 + radius**2) / (2 * radius) * np.cos(angle)
    damping = ((1 - radius**2) / (2 * radius) * np.sin(angle)) ** 2
    power = np.ones((len(centres), len(cosine)), np.float32)
    for i in range(centres.shape[1]):
        power *= (cosine - nearest[:, i, None]) ** 2 + damping[:, i, None]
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


def _spectra(source: np.ndarray) -> np.ndarray:
    frames = sliding_window_view(np.pad(source, FFT // 2), FFT)[:-1:HOP]
    return fourier(frames, WINDOW, FFT)
