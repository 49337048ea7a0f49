"""The framing, and the transforms of a frame, that every analysis shares."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided

SHIFT_SECONDS = 0.01
# Frames analysed at once, so that memory does not grow with a recording's length. With twice
# as many, each block's arrays are fresh pages, which doubles the time.
BLOCK = 128
# Mean square at 16-bit scale, far below one step of the quantiser.
SILENCE = 1e-4


@dataclass(frozen=True)
class Framing:
    """Unpadded frames every 10 ms. Sizes are in samples."""

    rate: int
    width: int
    shift: int

    @classmethod
    def at(cls, rate: int, seconds: float) -> "Framing":
        return cls(rate, int(seconds * rate + 1e-6), int(SHIFT_SECONDS * rate + 1e-6))

    def frames(self, samples: np.ndarray) -> np.ndarray:
        """A read-only view (frames, width)."""
        if len(samples) < self.width:
            return np.empty((0, self.width), samples.dtype)
        count, step = (len(samples) - self.width) // self.shift + 1, samples.strides[0]
        return as_strided(samples, (count, self.width), (self.shift * step, step), writeable=False)

    def blocks(self, samples: np.ndarray) -> Iterator[np.ndarray]:
        """Overlapping pieces of the samples, whose frames are together those of the whole."""
        for start in range(0, max(len(samples) - self.width + 1, 1), BLOCK * self.shift):
            yield samples[start : start + (BLOCK - 1) * self.shift + self.width]

    def centred_frames(self, samples: np.ndarray) -> np.ndarray:
        """Each frame less its mean."""
        frames = self.frames(samples)
        return frames - np.einsum("ij->i", frames)[:, None] / np.float32(self.width)

    def energies(self, samples: np.ndarray) -> np.ndarray:
        """Each frame's sum of squares."""
        frames = self.frames(samples)
        return np.vecdot(frames, frames)

    def audible(self, samples: np.ndarray) -> np.ndarray:
        """Whether each frame holds more than digital silence."""
        return self.energies(samples) > SILENCE * self.width

    def first_centred(self, seconds: np.ndarray) -> np.ndarray:
        """The first frame whose centre is at or after each time."""
        # Rounding first lets a boundary that falls on a centre mean the same in every format.
        samples = np.round(seconds * self.rate, 2)
        return np.maximum(np.ceil((samples - self.width / 2) / self.shift), 0).astype(np.intp)


def fourier(frames: np.ndarray, window: np.ndarray, size: int) -> np.ndarray:
    """The transform of each windowed frame, padded to `size`, in single precision."""
    padded = np.zeros((len(frames), size), np.float32)
    np.multiply(frames, window * np.float32(size), out=padded[:, : len(window)])
    # NumPy is seven times slower if it pads, or if it need not scale. SciPy is slow to load.
    return np.fft.rfft(padded, norm="forward")


@cache
def cosine_basis(bands: int, count: int) -> np.ndarray:
    """(bands, count): the first columns of the orthonormal cosine transform."""
    cosines = np.cos(np.pi * (np.arange(bands)[:, None] + 0.5) / bands * np.arange(count))
    return (cosines / np.linalg.norm(cosines, axis=0)).astype(np.float32)
