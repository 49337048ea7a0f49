"""One class's segments from all speakers, with what is known about each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from phonovar.segments import REPLICATIONS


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
    def training(self) -> "Trials":
        return self.take(~self.is_test)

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
