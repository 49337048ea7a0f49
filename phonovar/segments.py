"""Segments, the form in which features reach the models, and their classes and sets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

CLASSES = {
    "AP": "approximants",
    "FR": "fricatives",
    "NA": "nasals",
    "PL": "plosives",
    "VO": "vowels",
}
REPLICATIONS = {1: (1, 2), 2: (3, 4)}  # training set, test set
SETS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Segments:
    """Phone segments or tokens, end to end."""

    frames: np.ndarray  # (frames, dimensions)
    lengths: np.ndarray  # (segments,)

    @classmethod
    def of(cls, runs: Sequence[np.ndarray]) -> "Segments":
        return cls(np.concatenate(runs), np.array([len(run) for run in runs]))

    @classmethod
    def join(cls, parts: Sequence["Segments"]) -> "Segments":
        return cls(
            np.concatenate([part.frames for part in parts]),
            np.concatenate([part.lengths for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.lengths) - self.lengths

    @property
    def owners(self) -> np.ndarray:
        """The segment of each frame."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def times(self) -> np.ndarray:
        """The position of each frame in its segment."""
        return ranges(np.zeros_like(self.lengths), self.lengths)

    def take(self, chosen: np.ndarray) -> "Segments":
        """The segments that a mask or a list of indices picks. Adjacent ones are not copied."""
        starts, lengths = self.starts[chosen], self.lengths[chosen]
        if len(starts) and (starts[1:] == (starts + lengths)[:-1]).all():
            return Segments(self.frames[starts[0] : starts[-1] + lengths[-1]], lengths)
        return Segments(self.frames.take(ranges(starts, lengths), axis=0), lengths)

    def spread(self, frames: int, among: np.ndarray | None = None) -> "Segments":
        """Segments from all over (or all over a mask), with at most about so many frames."""
        places = np.arange(len(self)) if among is None else np.flatnonzero(among)
        count = min(-(-len(places) * frames // self.lengths[places].sum()), len(places))
        return self.take(places[np.arange(count) * len(places) // count])

    def at_least(self, frames: int) -> "Segments":
        long_enough = self.lengths >= frames
        return self if long_enough.all() else self.take(long_enough)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Add up a value for each frame, by segment."""
        return np.add.reduceat(values, self.starts)


@dataclass(frozen=True)
class Phones:
    """Where phone segments come from: an entry for each."""

    recording: np.ndarray
    start: np.ndarray  # seconds, as labelled
    end: np.ndarray
    phone: np.ndarray
    bpc: np.ndarray  # one of CLASSES
    lengths: np.ndarray  # in frames


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`arange(start, start + length)` for each pair, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
