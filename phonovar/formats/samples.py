"""Arrays of samples, brought to the one scale that every analysis uses: that of 16-bit audio."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from phonovar.errors import InputError

FULL_SCALE = np.float32(32768)
# Decoding and resampling take floats in [-1, 1] somewhat past 1. At 16-bit scale, a peak of
# this size is 78 dB below full scale, which is no recording of speech.
UNIT_PEAK = 4
ABSURD_PEAK = 1e6  # times full scale
LOWEST_RATE = 1000


def scaled(samples: ArrayLike) -> np.ndarray:
    """One channel at 16-bit scale, from integers, floats in [-1, 1] or floats at that scale."""
    array = np.asarray(samples)
    if array.dtype.kind not in "iuf":
        raise InputError(f"samples must be integers or floats, not {array.dtype}")
    if array.ndim != 1:
        raise InputError(
            f"samples must have one dimension, not the shape {array.shape}; choose one channel"
        )
    peak = max(float(array.max(initial=0)), -float(array.min(initial=0)))
    if array.dtype.kind != "f":
        return _from_integers(array, peak)
    if not peak < ABSURD_PEAK * float(FULL_SCALE):
        raise InputError("samples hold NaN, infinite or absurdly large values")
    # What read_audio gives for a file with only a step or two of noise is float32, and whole.
    if peak > UNIT_PEAK or (array.dtype == np.float32 and (array == array.round()).all()):
        return array.astype(np.result_type(array, np.float32), copy=False)
    return array * FULL_SCALE


def from_decoder(block: np.ndarray) -> np.ndarray:
    """Floats that should lie in about [-1, 1], checked and at 16-bit scale."""
    if not np.abs(block).max(initial=0) < ABSURD_PEAK:
        raise InputError("holds NaN, infinite or absurdly large samples")
    return block * FULL_SCALE


def checked_rate(rate: float) -> int:
    if not isinstance(rate, Real) or not rate >= LOWEST_RATE or not float(rate).is_integer():
        raise InputError(f"rate must be a whole number of Hz, such as 16000, not {rate!r}")
    return int(rate)


def _from_integers(array: np.ndarray, peak: float) -> np.ndarray:
    bits, signed = 8 * array.itemsize, array.dtype.kind == "i"
    # 16-bit values in a wider type, as a list gives, would be silence at that type's scale.
    if bits > 16 and signed and peak <= FULL_SCALE:
        return array.astype(np.float32)
    if bits > 32:
        raise InputError("no audio has 64-bit integers; give int16, int32 or floats in [-1, 1]")
    return array.astype(np.float32) * np.float32(2.0 ** (16 - bits)) - FULL_SCALE * (not signed)
