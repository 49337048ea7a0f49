"""The file of one speaker's tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from phonovar.formats.arrays import load, save
from phonovar.formats.files import AnyPath
from phonovar.segments import Segments

# The level kept for the plot of spans, in frames before and after a span's start.
CONTOUR = range(-25, 100)

Cell = dict[str, Any]  # speaker, word and, if they are kept apart, session; then its results


@dataclass(frozen=True)
class Cepstra:
    """One speaker's tokens that are used."""

    frames: np.ndarray
    lengths: np.ndarray
    word: np.ndarray
    session: np.ndarray
    take: np.ndarray

    @classmethod
    def of(cls, tokens: Sequence[Any], order: int) -> "Cepstra":
        used = [token for token in tokens if not token.left_out]
        return cls(
            np.concatenate([np.empty((0, order)), *(token.cepstra for token in used)]),
            np.array([len(token.cepstra) for token in used], int),
            np.array([token.recording.text for token in used], str),
            np.array([token.recording.session for token in used], str),
            np.array([token.recording.take for token in used], str),
        )

    @property
    def tokens(self) -> Segments:
        return Segments(self.frames, self.lengths)

    def cell(self, cell: Cell) -> "Cepstra":
        own = (self.word == cell["word"]) & (self.session == cell.get("session", self.session))
        tokens = self.tokens.take(own)
        return Cepstra(
            tokens.frames, tokens.lengths, self.word[own], self.session[own], self.take[own]
        )


@dataclass(frozen=True)
class Spans:
    """Every token that has a span, used or not, for the plot of spans."""

    speaker: np.ndarray
    span_word: np.ndarray
    seconds: np.ndarray
    contours: np.ndarray  # (tokens, frames) in dB
    used: np.ndarray


@dataclass(frozen=True)
class Pictures:
    """A small spectrogram of every token that was cut, around its word."""

    pixels: np.ndarray  # (frames, bands), end to end: 255 at each token's loudest
    widths: np.ndarray  # frames
    origins: np.ndarray  # the time of each first frame in its recording


def save_tokens(path: AnyPath, tokens: Sequence[Any], order: int) -> None:
    cut = sorted((token for token in tokens if token.span), key=lambda t: t.recording.text)
    spans = Spans(
        np.array([token.recording.speaker for token in tokens[:1]], str),
        np.array([token.recording.text for token in cut], str),
        np.array([token.span[1] - token.span[0] for token in cut]),
        np.array([token.contour for token in cut], np.float16),
        np.array([not token.left_out for token in cut], bool),
    )
    shown = [token.picture for token in tokens if token.picture]
    pictures = Pictures(
        np.concatenate([pixels for _, pixels in shown] or [np.empty((0, 0), np.uint8)]),
        np.array([len(pixels) for _, pixels in shown], int),
        np.array([origin for origin, _ in shown]),
    )
    save(path, Cepstra.of(tokens, order), spans, pictures)


def load_cells(cells: Sequence[Cell], paths: Sequence[AnyPath]) -> Iterator[tuple[Cell, Cepstra]]:
    """Each cell with its own tokens, from the file of each of their speakers."""
    speakers = dict.fromkeys(cell["speaker"] for cell in cells)
    for speaker, path in zip(speakers, paths, strict=True):
        cepstra = load(path, Cepstra)
        yield from ((cell, cepstra.cell(cell)) for cell in cells if cell["speaker"] == speaker)
