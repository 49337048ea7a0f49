"""Segments laid out by time, so that one array operation takes all of them a step further."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from phonovar.segments import Segments, ranges


@dataclass(frozen=True)
class Packing:
    """Columns for the frames of a stack of segment sets: all first frames, all second frames...

    Within a step the segments stand longest first, so those that go on are always a prefix.
    A set with fewer segments at some step than another leaves columns empty.
    """

    steps: list[slice]
    columns: list[np.ndarray]  # for each set, the column of each frame
    ends: list[np.ndarray]  # for each set, the column of each segment's last frame

    @classmethod
    def of(cls, sets: Sequence[Segments]) -> "Packing":
        longest = max(int(segments.lengths.max()) for segments in sets)
        ended = [np.bincount(s.lengths, minlength=longest + 1).cumsum() for s in sets]
        widths = np.max([count[-1] - count[:-1] for count in ended], axis=0)
        edges = np.concatenate([[0], widths.cumsum()])
        columns, ends = [], []
        for segments in sets:
            rank = np.empty(len(segments), np.intp)
            rank[np.argsort(-segments.lengths, kind="stable")] = np.arange(len(segments))
            columns.append(edges[segments.times] + np.repeat(rank, segments.lengths))
            ends.append(edges[segments.lengths - 1] + rank)
        return cls([slice(*pair) for pair in pairwise(edges.tolist())], columns, ends)

    @property
    def size(self) -> int:
        return self.steps[-1].stop

    @cached_property
    def links(self) -> list[tuple[slice, slice]]:
        """For each step after the first: the columns of the frames before it, and its own."""
        return [
            (slice(before.start, before.start + step.stop - step.start), step)
            for before, step in pairwise(self.steps)
        ]

    @cached_property
    def predecessors(self) -> np.ndarray:
        """For each column after the first step, the column of the frame before it."""
        edges = np.array([0, *(step.stop for step in self.steps)])
        return ranges(edges[:-2], np.diff(edges)[1:])

    @cached_property
    def last(self) -> tuple[np.ndarray, np.ndarray]:
        """The columns in which a segment ends, and for each set (columns, sets) 1 if one does."""
        ending = np.zeros((self.size, len(self.ends)))
        for k, ends in enumerate(self.ends):
            ending[ends, k] = 1
        columns = np.flatnonzero(ending.any(axis=1))
        return columns, ending[columns]

    def pack(self, values: Sequence[np.ndarray]) -> np.ndarray:
        """Each set's rows (frames, D) as single-precision columns (sets, D, columns).

        An empty column repeats its set's first row.
        """
        packed = np.empty((len(values), self.size, values[0].shape[1]), np.float32)
        for target, columns, rows in zip(packed, self.columns, values, strict=True):
            places = np.zeros(self.size, np.intp)
            places[columns] = np.arange(len(columns))
            rows.astype(np.float32, copy=False).take(places, axis=0, out=target, mode="clip")
        return packed.mT
