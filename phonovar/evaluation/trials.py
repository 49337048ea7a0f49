"""Phone segments from all speakers, with what is known about each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from phonovar.segments import REPLICATIONS


@dataclass(frozen=True)
class Trials:
    """Segments in order of set, class, speaker, sentence and time."""

    speakers: np.ndarray  # names
    classes: np.ndarray  # names
    sentences: np.ndarray  # ids
    sessions: np.ndarray  # names; one empty name if they are not known
    enrolled: np.ndarray  # (replications, speakers): who has training sentences
    scope: np.ndarray  # in words, whether training and test are of different sessions
    # The rest have an entry for each segment. The first four are places among the names above.
    speaker: np.ndarray
    bpc: np.ndarray
    sentence: np.ndarray
    session: np.ndarray
    set: np.ndarray
    start: np.ndarray
    end: np.ndarray
    phone: np.ndarray
    frames: np.ndarray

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

    def by_class(self) -> dict[str, np.ndarray]:
        """A mask for each class."""
        return {name: self.bpc == i for i, name in enumerate(self.classes.tolist())}

    def take(self, chosen: np.ndarray) -> "Trials":
        return replace(self, **{name: getattr(self, name)[chosen] for name in _EACH})

    def among(self, speakers: np.ndarray) -> "Trials":
        """With only the speakers of a mask, who must be all that have segments."""
        speaker = (speakers.cumsum() - 1)[self.speaker]
        named = {"speakers": self.speakers[speakers], "enrolled": self.enrolled[:, speakers]}
        return replace(self, speaker=speaker, **named)

    @classmethod
    def join(cls, parts: Sequence["Trials"]) -> "Trials":
        columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _EACH}
        return replace(parts[0], **columns)


_EACH = [field.name for field in fields(Trials)][6:]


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
