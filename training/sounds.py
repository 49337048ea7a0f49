"""Made-up sounds that are not speech: music, tones, noise and knocks. All have unit power."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq
from tinysoundfont import Synth

from phonovar.segmentation.network import RATE

SCALE = np.array([0, 2, 4, 5, 7, 9, 11])


def unit(samples: np.ndarray) -> np.ndarray:
    return (samples / (samples.std() + 1e-9)).astype(np.float32)


def curve(rng: Generator, hertz: np.ndarray, decibels: float, knots: int = 8) -> np.ndarray:
    """A random frequency response that wanders by about so many decibels."""
    at = np.geomspace(300, RATE / 2 + 300, knots) - 300
    gains = 10 ** (rng.normal(0, decibels, knots) / 20)
    return np.interp(hertz, at, gains).astype(np.float32)


def noise(rng: Generator, size: int) -> np.ndarray:
    """From white to brown; now and then with resonances, or swelling like waves or traffic."""
    padded = next_fast_len(size, real=True)
    hertz = rfftfreq(padded, 1 / RATE)
    colour = (hertz + 30) ** -rng.choice([0, 0.5, 1, rng.uniform(-0.3, 1.3)])
    colour *= curve(rng, hertz, rng.choice([0, 4, 10]), int(rng.integers(4, 30)))
    samples = irfft(rfft(rng.standard_normal(padded, np.float32)) * colour, padded)[:size]
    if rng.random() < 0.25:
        samples *= np.exp(_wander(rng, size, rng.uniform(0.5, 6)) * rng.uniform(0.2, 1))
    return unit(samples)


def knocks(rng: Generator, size: int) -> np.ndarray:
    """Clicks and thumps, as of keys and handled microphones."""
    envelope = np.zeros(size, np.float32)
    for start in rng.integers(size, size=1 + rng.poisson(rng.uniform(0.3, 4) * size / RATE)):
        steps = np.arange(min(RATE // 3, size - start)) / RATE
        decay = np.exp(-steps / np.exp(rng.uniform(np.log(0.0005), np.log(0.05))))
        envelope[start : start + len(steps)] += rng.uniform(0.2, 1) * decay
    return unit(envelope * noise(rng, size))


def tones(rng: Generator, size: int) -> np.ndarray:
    """Hums, beeps, buzzers, sirens and sweeps."""
    seconds, samples = np.arange(size) / RATE, np.zeros(size)
    for _ in range(rng.choice([1, 1, 2, 3])):
        glide = rng.choice([0, 0, 0, 1]) * np.sin(seconds * rng.uniform(0.1, 6))
        phase = np.cumsum(np.exp(rng.uniform(np.log(45), np.log(3500)) + glide)) / RATE
        wave = (np.sin(2 * np.pi * phase), phase % 1 - 0.5, (phase % 1 < 0.5) - 0.5)
        samples += wave[rng.choice([0, 0, 1, 2])] * rng.uniform(0.3, 1)
    if rng.random() < 0.4:
        samples *= seconds * rng.uniform(0.5, 8) % 1 < rng.uniform(0.3, 0.9)
    return unit(samples)


class Band:
    """Improvises on the General MIDI instruments of a SoundFont."""

    def __init__(self, soundfont: Path) -> None:
        self._synth = Synth(samplerate=RATE)
        self._font = self._synth.sfload(str(soundfont))

    def play(self, rng: Generator, size: int) -> np.ndarray:
        synth, parts = self._synth, rng.choice([1, 1, 2, 3, 4, 5])
        synth.sounds_off()
        drums = rng.random(parts) < 0.2
        for part, drum in enumerate(drums):
            program = 0 if drum else int(rng.integers(120))  # the last eight are sound effects
            synth.program_select(part, self._font, 0, program, bool(drum))
            synth.set_tuning(part, rng.normal(0, 0.2))
        degrees, key = rng.integers(18, 46, parts), rng.integers(12)
        busy, chords = rng.uniform(0.1, 1, parts), rng.choice([1, 1, 2, 3], parts)
        beat, beats = int(rng.uniform(0.07, 0.4) * RATE), []
        for count in range(size // beat + 1):
            for part in np.flatnonzero((rng.random(parts) < busy) | (count == 0)).tolist():
                synth.notes_off(part)
                degrees[part] = np.clip(degrees[part] + rng.integers(-3, 4), 14, 50)
                for degree in degrees[part] + 2 * np.arange(chords[part]):
                    note = key + 12 * (degree // 7) + SCALE[degree % 7]
                    note = rng.integers(35, 60) if drums[part] else note
                    synth.noteon(part, int(note), int(rng.integers(60, 127)))
            beats.append(np.frombuffer(synth.generate_simple(beat), np.float32)[::2])
        return unit(np.concatenate(beats)[:size])


def _wander(rng: Generator, size: int, hertz: float) -> np.ndarray:
    knots = rng.standard_normal(int(size / RATE * hertz) + 2)
    return np.interp(np.arange(size) * (hertz / RATE), np.arange(len(knots)), knots)
