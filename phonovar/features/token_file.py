"""The file of one speaker's tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from phonovar.formats.arrays import load, load_array, save
from phonovar.formats.files import AnyPath
from phonovar.segments import Segments

# The level kept for the plot of spans, in frames before and after a span's start.
CONTOUR = range(-25, 100)


@dataclass(frozen=True)
class Spans:
    """Every token that has a span, used or not, for the plot of spans."""

    speaker: np.ndarray
    span_word: np.ndarray
    seconds: np.ndarray
    contours: np.ndarray  # (tokens, frames) in dB
    used: np.ndarray


def save_tokens(path: AnyPath, tokens: Sequence[Any], order: int) -> None:
    used = [token for token in tokens if not token.left_out]
    cut = sorted((token for token in tokens if token.span), key=lambda t: t.recording.text)
    spans = Spans(
        np.array([token.recording.speaker for token in tokens[:1]], str),
        np.array([token.recording.text for token in cut], str),
        np.array([token.span[1] - token.span[0] for token in cut]),
        np.array([token.contour for token in cut], np.float16),
        np.array([not token.left_out for token in cut], bool),
    )
    segments = Segments(
        np.concatenate([np.empty((0, order)), *(token.cepstra for token in used)]),
        np.array([len(token.cepstra) for token in used], int),
    )
    words = np.array([token.recording.text for token in used], str)
    sessions = np.array([token.recording.session for token in used], str)
    save(path, segments, spans, word=words, session=sessions)


def load_words(path: AnyPath) -> tuple[Segments, np.ndarray]:
    """All tokens that are used, and the word of each."""
    return load(path, Segments), load_array(path, "word")


def load_spans(path: AnyPath) -> Spans:
    return load(path, Spans)


def load_cell(path: AnyPath, cell: dict[str, Any]) -> tuple[Segments, np.ndarray]:
    """The tokens of a word (and session, if the cell names one), and the session of each."""
    (tokens, words), sessions = load_words(path), load_array(path, "session")
    chosen = words == cell["word"]
    if "session" in cell:
        chosen &= sessions == cell["session"]
    return tokens.take(chosen), sessions[chosen]
