"""Front ends: what a system sees of each frame."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from phonovar.errors import InputError
from phonovar.features.frames import Framing
from phonovar.features.mel import WINDOW_SECONDS, mel_cepstra


@dataclass(frozen=True)
class FrontEnd:
    """A function from samples (at 16-bit scale) and their rate to a row for each frame.

    All front ends share the paper's frames, so that all systems face the same segments.

    >>> def loudness(samples, rate):
    ...     frames = FrontEnd.framing(rate).frames(samples)
    ...     return np.log1p(frames.std(axis=1, keepdims=True))
    >>> front_end = FrontEnd("loudness", loudness)
    """

    name: str
    analyse: Callable[[np.ndarray, int], np.ndarray]

    @staticmethod
    def framing(rate: int) -> Framing:
        """25.6 ms every 10 ms."""
        return Framing.at(rate, WINDOW_SECONDS)

    def __call__(self, samples: np.ndarray, rate: int) -> np.ndarray:
        rows, frames = self.analyse(samples, rate), len(self.framing(rate).frames(samples))
        if rows.ndim != 2 or len(rows) != frames:
            raise InputError(
                f"front end {self.name}: expected a row for each of {frames} frames, "
                f"not the shape {rows.shape}"
            )
        return rows


@dataclass(frozen=True)
class Extraction:
    """A front end's rows for the frames of one speaker's phones, a recording at a time."""

    front_end: FrontEnd
    rate: int
    _parts: list[np.ndarray] = field(default_factory=list)

    def hear(self, samples: np.ndarray, frames: np.ndarray) -> None:
        if len(frames):
            self._parts.append(self.front_end(samples, self.rate)[frames])

    @property
    def rows(self) -> np.ndarray:
        silence = np.zeros(self.rate, np.float32)
        return np.concatenate(self._parts or [self.front_end(silence, self.rate)[:0]])


MFCC = FrontEnd("mfcc", mel_cepstra)
