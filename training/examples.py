"""Examples for the segmenter: speech in other voices, rooms and channels, and other sounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq

from phonovar.corpus.phones import TABLES, PhoneSet
from phonovar.formats.audio import read_audio
from phonovar.formats.labels import read_labels
from phonovar.segmentation.network import CONTEXT, FRAMING, MUSIC, PAUSE, RATE, bands, inputs
from phonovar.segments import CLASSES
from training import sounds

# The network also learns the phones, which sharpens its classes.
PHONES = [phone for bpc in CLASSES for phone in TABLES["arpabet"][bpc].split()]
KINDS = [list(CLASSES).index(PhoneSet().classify(phone)[0]) for phone in PHONES] + [PAUSE, MUSIC]
SILENT, PLAYED, IGNORED = len(PHONES), len(PHONES) + 1, -1
CLIP = 6 * RATE
CLIPS_PER_SENTENCE = 0.5


@dataclass(frozen=True)
class Sentence:
    samples: np.ndarray  # unit power
    times: np.ndarray  # (phones, 2) in seconds
    phones: np.ndarray  # indices of PHONES

    @classmethod
    def read(cls, path: Path, labels: Path) -> "Sentence":
        audio = read_audio(path, RATE)
        spoken = read_labels(labels, audio.seconds, RATE)
        phones = [PHONES.index(phone.label.lower()) for phone in spoken]
        return cls(sounds.unit(audio.samples), np.array([p[:2] for p in spoken]), np.array(phones))


class Examples:
    def __init__(self, sentences: list[Sentence], band: sounds.Band, rng: Generator) -> None:
        self.sentences, self.band, self.rng = sentences, band, rng
        self.backgrounds = [
            *(sounds.noise(rng, CLIP) for _ in range(200)),
            *(self._babble() for _ in range(30)),
            *(band.play(rng, CLIP) for _ in range(20)),
            *(sounds.tones(rng, CLIP) for _ in range(10)),
            *(sounds.knocks(rng, CLIP) for _ in range(30)),
        ]

    def recordings(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Fresh bands and targets (frames, 2: phone, onset) for all sentences and other sounds."""
        others = round(CLIPS_PER_SENTENCE * len(self.sentences))
        return [*map(self._speech, self.sentences), *(self._other() for _ in range(others))]

    def stream(self, recordings: list[tuple[np.ndarray, np.ndarray]]) -> list[np.ndarray]:
        """Inputs and targets of all recordings in pieces, end to end with gaps between."""
        gap, frames, targets = ((0, CONTEXT), (0, 0)), [], []
        for logs, target in recordings:
            tilt = np.log(sounds.curve(self.rng, np.geomspace(100, RATE / 2, logs.shape[1]), 2))
            for piece in self._pieces(len(logs)):
                frames.append(np.pad(inputs(logs[piece] + tilt), gap))
                targets.append(np.pad(target[piece], gap, constant_values=IGNORED))
        return [np.concatenate(frames), np.concatenate(targets)]

    def _pieces(self, frames: int) -> Iterator[slice]:
        start, longest = 0, self.rng.choice([50, 200, 2000], p=[0.12, 0.28, 0.6])
        while start < frames - 10:
            end = start + self.rng.integers(longest // 4, longest)
            yield slice(start, end)
            start = end

    def _speech(self, sentence: Sentence) -> tuple[np.ndarray, np.ndarray]:
        rng = self.rng
        # Playing faster shortens the vocal tract and raises the pitch, up to a child's.
        speed = rng.choice([0.85, 0.9, 0.95, 1, 1, 1, 1.05, 1.1, 1.2, 1.3])
        before, after = (rng.random(2) < 0.15) * rng.integers(3 * RATE, size=2)
        samples = np.pad(soxr.resample(sentence.samples, RATE * speed, RATE, "LQ"), (before, after))
        logs = bands(self._record(samples, rng.uniform(3, 40) if rng.random() < 0.6 else 70))
        # Dropping or repeating frames changes the tempo alone; single words are spoken slowly.
        tempo = np.exp(rng.uniform(-0.6, 0.2)) / speed if rng.random() < 0.4 else 1
        at = np.arange(0, len(logs) - 1, tempo)
        whole, part = at.astype(int), (at % 1).astype(np.float32)[:, None]
        logs = logs[whole] * (1 - part) + logs[whole + 1] * part
        spans = np.searchsorted(
            at + 0.5, FRAMING.first_centred(sentence.times / speed + before / RATE)
        )
        target = np.tile([SILENT, 0], (len(logs), 1))
        for (start, end), phone in zip(spans, sentence.phones, strict=True):
            target[start:end, 0], target[start : start + 1, 1] = phone, 1
        return logs, target

    def _other(self) -> tuple[np.ndarray, np.ndarray]:
        makers = [self.band.play, sounds.tones, sounds.noise, sounds.knocks]
        kind = self.rng.choice(4, p=[0.68, 0.12, 0.12, 0.08])
        samples = makers[kind](self.rng, CLIP)
        if self.rng.random() < 0.15:  # distortion
            samples = sounds.unit(np.tanh(samples * self.rng.uniform(1, 10)))
        logs = bands(self._record(samples, self.rng.uniform(15, 80), babble=False))
        return logs, np.tile([PLAYED if kind < 2 else SILENT, 0], (len(logs), 1))

    def _record(self, samples: np.ndarray, snr: float, babble: bool = True) -> np.ndarray:
        """Through a room, noise, a microphone, a channel and a converter."""
        rng, size = self.rng, len(samples)
        background = self.backgrounds[rng.integers(len(self.backgrounds) if babble else 200)]
        background = np.resize(np.roll(background, rng.integers(CLIP)), size)
        padded = next_fast_len(size + RATE // 2, real=True)
        spectrum, hertz = rfft(samples, padded), rfftfreq(padded, 1 / RATE).astype(np.float32)
        if rng.random() < 0.35:
            decay = np.exp(-6.9 * np.arange(RATE // 2) / RATE / rng.uniform(0.1, 0.9))
            echo = rng.standard_normal(len(decay)) * decay
            echo *= 10 ** (-rng.uniform(-2, 18) / 20) / np.linalg.norm(echo)
            spectrum *= 1 + rfft(echo.astype(np.float32), padded) * sounds.curve(rng, hertz, 3)
        # Noise comes before the channel, or after it.
        late, background = rng.random() < 0.2, background * np.float32(10 ** (-snr / 20))
        if not late:
            spectrum += rfft(background, padded)
        spectrum *= sounds.curve(rng, hertz, rng.uniform(0, 6)) * self._channel(hertz)
        samples = sounds.unit(irfft(spectrum, padded)[:size]) + late * background
        if rng.random() < 0.05:
            samples = samples.clip(-2, 2)
        return (samples * np.float32(np.exp(rng.uniform(np.log(30), np.log(5000))))).round()

    def _channel(self, hertz: np.ndarray) -> np.ndarray:
        """The full band, a low sampling rate, a telephone or a thin microphone."""
        rng = self.rng
        low, high, nyquist = [
            (rng.uniform(1, 80), 1e5, RATE),
            (rng.uniform(1, 150), 1e5, rng.choice([3800, 3800, 5300, 7000])),
            (rng.uniform(200, 400), rng.uniform(3100, 3700), rng.choice([3900, RATE])),
            (rng.uniform(100, 500), rng.uniform(4000, 8000), RATE),
        ][rng.choice(4, p=[0.5, 0.17, 0.23, 0.1])]
        order = int(rng.choice([2, 4, 8, 12]))
        gain = np.sqrt(1 + (float(low) / (hertz + 1)) ** order) * (
            1 + (hertz / high) ** (2 * order)
        )
        return ((hertz < nyquist) / gain).astype(np.float32)

    def _babble(self) -> np.ndarray:
        talkers = self.rng.choice(len(self.sentences), self.rng.integers(5, 12))
        return sounds.unit(np.sum([np.resize(self.sentences[k].samples, CLIP) for k in talkers], 0))
