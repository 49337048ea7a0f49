"""One class's segments from all speakers, with what is known about each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from phonovar.corpus.sets import REPLICATIONS, File
from phonovar.names import natural
from phonovar.segments import Phones, Segments


@dataclass(frozen=True)
class Trials:
    """Segments in order of set, speaker, sentence and time."""

    speakers: np.ndarray  # names
    sentences: np.ndarray  # ids, the same in every class
    enrolled: np.ndarray  # (replications, speakers): who has training sentences
    # The rest have an entry for each segment.
    set: np.ndarray
    speaker: np.ndarray
    sentence: np.ndarray
    source: np.ndarray  # its place among its speaker's segments of the class
    start: np.ndarray
    end: np.ndarray
    phone: np.ndarray

    def __len__(self) -> int:
        return len(self.set)

    @property
    def replication(self) -> np.ndarray:
        return (self.set + 1) // 2

    @property
    def replications(self) -> list[int]:
        return [r for r in REPLICATIONS if self.enrolled[r - 1].any()]

    @property
    def is_test(self) -> np.ndarray:
        return self.set % 2 == 0

    @property
    def tests(self) -> "Trials":
        return self.take(self.is_test)

    @property
    def seconds(self) -> np.ndarray:
        return (self.end - self.start).round(6)

    def take(self, chosen: np.ndarray) -> "Trials":
        return replace(self, **{name: getattr(self, name)[chosen] for name in _EACH})

    @classmethod
    def join(cls, parts: Sequence["Trials"]) -> "Trials":
        columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _EACH}
        return replace(parts[0], **columns)


_EACH = [field.name for field in fields(Trials)][3:]


def gather(
    speech: dict[str, tuple[Segments, Phones]], files: list[File], sets: list[int]
) -> tuple[Segments, Trials]:
    """Bring the speakers' segments of one class together. `files` holds all their recordings."""
    sentences = sorted({file["text"] for file in files}, key=natural)
    rank = {sentence: i for i, sentence in enumerate(sentences)}
    own: dict[str, list[tuple[int, int]]] = {speaker: [] for speaker in speech}
    for file, number in zip(files, sets, strict=True):
        own[file["speaker"]].append((number, rank[file["text"]]))
    present = [{number for number, _ in places} for places in own.values()]
    shared: dict[str, Any] = {
        "speakers": np.array(list(speech)),
        "sentences": np.array(sentences),
        "enrolled": np.array([[s in have for have in present] for s, _ in REPLICATIONS.values()]),
    }
    parts, trials = [], []
    for number in (1, 2, 3, 4):
        for k, (speaker, (segments, phones)) in enumerate(speech.items()):
            set_of, sentence_of = np.array(own[speaker], int).reshape(-1, 2)[phones.recording].T
            chosen = np.flatnonzero(set_of == number)
            parts.append(segments.take(chosen))
            trials.append(
                Trials(
                    **shared,
                    set=set_of[chosen].astype(np.int8),
                    speaker=np.full(len(chosen), k, np.int32),
                    sentence=sentence_of[chosen].astype(np.int32),
                    source=chosen.astype(np.int32),
                    start=phones.start[chosen],
                    end=phones.end[chosen],
                    phone=phones.phone[chosen],
                )
            )
    return Segments.join(parts), Trials.join(trials)


def folds(trials: Trials, count: int) -> np.ndarray:
    """Deal each speaker's sentences in turn into folds; with too few, cut the speech in blocks."""
    fold = np.empty(len(trials), np.intp)
    for speaker in range(len(trials.speakers)):
        own = np.flatnonzero(trials.speaker == speaker)
        sentences, rank = np.unique(trials.sentence[own], return_inverse=True)
        if len(sentences) >= count:
            fold[own] = rank % count
        else:
            order = np.lexsort((trials.start[own], rank))
            fold[own[order]] = np.arange(len(own)) * count // max(len(own), 1)
    return fold
