"""Trials across sessions: each speaker's one session is enrolled, and the other questioned."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from phonovar.corpus.corpus import Corpus
from phonovar.corpus.sentences import read_sentences
from phonovar.identification.voices.corpus import utterances
from phonovar.identification.voices.enrolment import Speaker, enrol_speakers
from phonovar.identification.voices.utterance import Utterance
from phonovar.identification.voices.voices import Voices
from phonovar.progress import progress
from training.voices.sessions import RATE

SENTENCES = 25

Recordings = list[Utterance]  # of one speaker in one session


@dataclass(frozen=True)
class Heard:
    """What the calibration is told of a piece, and whose it is."""

    speaker: int
    condition: int
    frames: int
    scores: np.ndarray  # (speakers, experts)

    @classmethod
    def of(cls, voices: Voices, speaker: int, piece: Utterance) -> "Heard":
        condition, _, scores = voices.hear(piece)
        return cls(speaker, condition, len(piece.frames), scores[0])

    def among(self, speakers: list[int]) -> "Heard":
        return replace(self, speaker=speakers.index(self.speaker), scores=self.scores[speakers])


def directions(corpus: Corpus, embedding: str | None) -> Iterator[tuple[Voices, list[Recordings]]]:
    """The voices of the first session with the recordings of the second, and then the reverse."""
    first, second = zip(*_sessions(corpus), strict=True)
    for known, questioned in ((first, second), (second, first)):
        named = zip(corpus.speakers, progress(known, "Enrolling"), strict=True)
        speakers = (Speaker.of(name, own, bool(embedding)) for name, own in named)
        yield enrol_speakers(speakers, embedding), list(questioned)


def _sessions(corpus: Corpus) -> Iterator[list[Recordings]]:
    """Where a speaker has one session, two runs of its sentences stand in."""
    for recordings in corpus.speakers.values():
        sessions = [list(own) for _, own in groupby(recordings, lambda own: own.session)]
        if len(sessions) == 1:
            sessions = [recordings[:SENTENCES], recordings[-SENTENCES:]]
        with TemporaryDirectory() as folder:
            read = [read_sentences(own, RATE, corpus.mapping, Path(folder)) for own in sessions]
        yield [list(utterances(own, range(len(own.reading.files)))) for own in read]
