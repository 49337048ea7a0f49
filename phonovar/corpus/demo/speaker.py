"""A synthetic speaker: a voice of its own, and tokens that vary about it."""

import zlib

import numpy as np

from phonovar.corpus.demo.design import RATE, WORDS
from phonovar.corpus.demo.inventory import CONSONANTS, PHONES, VOWELS
from phonovar.corpus.demo.synthesis import HOP, Tracks, synthesise
from phonovar.corpus.recordings import Recording
from phonovar.formats.textgrid import Interval

UPPER_FORMANTS = (3500, 4500)
BANDWIDTHS = np.array([70, 100, 150, 250, 350])
WORD_STRETCH = 2.2  # a word said alone is slower than one in a sentence
GLIDE_SECONDS = 0.03
ONSET_SECONDS = 0.006

Speech = tuple[np.ndarray, list[Interval]]


class Speaker:
    """Each recording depends only on the seed and on what it is, not on the others."""

    def __init__(self, name: str, seed: int = 0, variation: float = 1.0) -> None:
        self.name, self.seed, self.variation = name, seed, variation
        random = self._random(name)
        self.tract = random.lognormal(0, 0.04) * random.lognormal(0, 0.025, 5)
        self.bandwidths = BANDWIDTHS * random.lognormal(0, 0.15, 5)
        self.pitch = random.uniform(90, 145)
        self.tilt = 2500 * random.lognormal(0, 0.3)
        self.breath = 0.02 * random.lognormal(0, 0.4)
        self.tempo = random.lognormal(0, 0.08)
        self.habits = {phone: random.lognormal(0, 0.025, 5) for phone in PHONES}
        self.unsteadiness = random.lognormal(0, 0.2)

    def word(self, recording: Recording, take: int) -> Speech:
        phones = ["SIL", *WORDS[recording.text].split(), "SIL"]
        random = self._random(self.name, recording.text, recording.session, take)
        return self._say(phones, WORD_STRETCH, 0.12, recording.session, random)

    def sentence(self, recording: Recording) -> Speech:
        """All speakers read the same made-up sentences."""
        text, phones = self._random(recording.text), ["SIL"]
        for _ in range(text.integers(5, 9)):
            phones += [text.choice(list(CONSONANTS)), text.choice(list(VOWELS))]
            if text.random() < 0.5:
                phones.append(text.choice(["N", "M", "NG", "L", "R", "S", "Z", "T", "D", "K"]))
        random = self._random(self.name, recording.text)
        return self._say([*map(str, phones), "SIL"], 1, 0.38, recording.session, random)

    def _random(self, *keys: object) -> np.random.Generator:
        return np.random.default_rng([self.seed, zlib.crc32(repr(keys).encode())])

    def _say(
        self,
        phones: list[str],
        stretch: float,
        spread: float,
        session: str,
        random: np.random.Generator,
    ) -> Speech:
        usual = np.array([PHONES[phone].seconds for phone in phones]) * stretch * self.tempo
        lengths = usual * random.lognormal(0, spread, len(phones))
        edges = np.concatenate([[0], np.maximum(lengths, 0.015).cumsum()]).round(4)
        labels = [Interval(a, b, p) for a, b, p in zip(edges, edges[1:], phones, strict=False)]
        tracks = self._tracks(labels, GLIDE_SECONDS * stretch, session, random)
        return synthesise(tracks, random), labels

    def _tracks(
        self, labels: list[Interval], glide: float, session: str, random: np.random.Generator
    ) -> Tracks:
        amount = self.variation * self.unsteadiness

        def vary(spread: float, size: int = 1, source: np.random.Generator = random) -> np.ndarray:
            return np.exp(amount * spread * source.standard_normal(size))

        tract = self.tract * vary(0.01, 5, self._random(self.name, session)) * vary(0.015, 5)
        shape, source = [], []
        for start, end, name in labels:
            phone = PHONES[name]
            own = tract * self.habits[name] * vary(0.035, 5)
            held = min(glide, (end - start) / 3)
            peak, zero = (phone.noise_peak or 4000) * own[3], (phone.nasal_zero or 1500) * own[2]
            for time, lower in (
                (start + held, phone.formants[:3]),
                (end - held, phone.formants[-3:]),
            ):
                if name != "SIL":
                    nasality = 0.9 * bool(phone.nasal_zero)
                    shape.append([time, peak, zero, nasality, *own * (*lower, *UPPER_FORMANTS)])
            voicing, noise = (phone.voicing, phone.noise) * vary(0.2, 2)
            aspiration, frication = (0, noise) if phone.noise_peak else (noise, 0)
            release = start + (0.6 * (end - start) if phone.stop else ONSET_SECONDS)
            if phone.stop:
                source += [[t, voicing, 0, 0] for t in (start + ONSET_SECONDS, release - 1e-3)]
            for time in (release, max(release, end - ONSET_SECONDS)):
                source.append([time, voicing, aspiration + self.breath * voicing, frication])

        times = np.arange(int(labels[-1].end * RATE) // HOP + 1) * HOP / RATE
        peaks, zeros, nasal, *formants = _between(times, shape)
        voiced, aspirated, fricated = _between(times, source)
        contour = np.interp(times, np.linspace(0, times[-1], 5), vary(0.05, 5))
        return Tracks(
            formants=np.minimum(np.column_stack(formants), 0.47 * RATE),
            bandwidths=self.bandwidths * vary(0.15, 5) * (1 + nasal[:, None]),
            pitch=np.clip(self.pitch * contour * np.linspace(1.1, 0.9, len(times)), 60, 400),
            tilt=self.tilt * vary(0.25),
            voicing=voiced,
            aspiration=aspirated,
            frication=fricated,
            noise_peak=np.minimum(peaks, 0.47 * RATE),
            nasality=nasal,
            nasal_zero=zeros,
        )


def _between(times: np.ndarray, targets: list[list[float]]) -> list[np.ndarray]:
    """Straight lines through rows of a time and values."""
    at, *columns = np.array(targets).T
    return [np.interp(times, at, column) for column in columns]
