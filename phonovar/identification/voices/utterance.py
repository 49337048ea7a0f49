"""A recording's speech, without its pauses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from phonovar.features.front_ends import FrontEnd
from phonovar.features.spectrum import log_spectra
from phonovar.formats.audio import Audio
from phonovar.identification.voices.embedding import RATE, at_rate
from phonovar.segmentation.classes import find_classes
from phonovar.segments import Segments, ranges

PIECE_FRAMES = 200

Phone = tuple[float, float, str, str]  # start, end, broad class and label


@dataclass(frozen=True)
class Utterance:
    audio: Audio
    sounds: list[tuple[str, str]]  # each broad class and label that occurs
    frames: np.ndarray  # the places of the frames that hold speech
    sound: np.ndarray  # of each of those
    spectra: np.ndarray

    @classmethod
    def of(cls, audio: Audio, phones: Iterable[Phone] | None = None) -> "Utterance":
        """Without `phones` the classes are found in the audio, which may raise NoSpeech."""
        audio = audio.resampled(min(audio.rate, RATE))
        if phones is None:
            phones = [(*own, own.label) for own in find_classes(audio.samples, audio.rate)]
        phones, framing = list(phones), FrontEnd.framing(audio.rate)
        audible, sounds = framing.audible(audio.samples), sorted({own[2:] for own in phones})
        times = np.array([own[:2] for own in phones]).reshape(-1, 2)
        first, after = np.minimum(framing.first_centred(times), len(audible)).T
        places = {name: i for i, name in enumerate(sounds)}
        sound = np.repeat(np.array([places[own[2:]] for own in phones], int), after - first)
        frames = ranges(first, after - first)
        frames, sound = frames[audible[frames]], sound[audible[frames]]
        return cls(audio, sounds, frames, sound, log_spectra(audio.samples, audio.rate)[frames])

    @property
    def samples(self) -> np.ndarray:
        """The speech alone, at the embedding's rate."""
        framing = FrontEnd.framing(self.audio.rate)
        samples = framing.frames(self.audio.samples)[:, (framing.width - framing.shift) // 2 :]
        return at_rate(samples[self.frames, : framing.shift].ravel(), self.audio.rate)


def in_pieces(spectra: np.ndarray) -> Segments:
    """Equal pieces, no longer than those from which the system learnt."""
    edges = np.linspace(0, len(spectra), -(-len(spectra) // PIECE_FRAMES) + 1).astype(int)
    return Segments(spectra, np.diff(edges))


def spread(spectra: np.ndarray, most: int) -> np.ndarray:
    """At most about so many frames, in pieces from all over."""
    pieces = in_pieces(spectra)
    count = min(len(pieces), most // PIECE_FRAMES)
    return pieces.take(np.linspace(0, len(pieces) - 1, count).round().astype(int)).frames
