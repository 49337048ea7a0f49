"""Segments laid out by time, so that one array operation takes all of them a step further."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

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
            rank = np.argsort(np.argsort(-segments.lengths, kind="stable"))
            columns.append(edges[segments.times] + np.repeat(rank, segments.lengths))
            ends.append(edges[segments.lengths - 1] + rank)
        bounds = edges.tolist()
        return cls(list(map(slice, bounds[:-1], bounds[1:])), columns, ends)

    @cached_property
    def links(self) -> list[tuple[slice, slice]]:
        """For each step after the first: the columns of the frames before it, and its own."""
        return [
            (slice(before.start, before.start + step.stop - step.start), step)
            for before, step in zip(self.steps, self.steps[1:], strict=False)
        ]

    @cached_property
    def predecessors(self) -> np.ndarray:
        """For each column after the first step, the column of the frame before it."""
        edges = np.array([0, *(step.stop for step in self.steps)])
        return ranges(edges[:-2], np.diff(edges)[1:])

    def pack(self, values: Sequence[np.ndarray]) -> np.ndarray:
        """Each set's rows (frames, D) as single-precision columns (sets, D, columns)."""
        packed = np.zeros((len(values), self.steps[-1].stop, values[0].shape[1]), np.float32)
        for target, columns, rows in zip(packed, self.columns, values, strict=True):
            target[columns] = rows
        return packed.mT
