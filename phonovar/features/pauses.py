"""Finding the takes in a long recording, by the pauses between them."""

from itertools import pairwise

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.signal import find_peaks

from phonovar.features.bands import Spectrogram, loudness, smoothed
from phonovar.features.words import runs

SOUND_DB = 20  # a sound is within this of the loudest frame nearby
NEARBY_FRAMES = 150
BRIDGED_FRAMES = 15
PAUSE_FRAMES, PAUSE_DB = 20, 20  # between most takes it is so much quieter for so long
SMOOTHING = 0.7  # of the usual sound's length
PROMINENCE_DB = 4
FAINT_DB = 22  # a sound this far below the usual take is a breath, a click or another room
WEAK_DB = 4  # and so is one this far below it that is too near a take and sounds unlike them
NEAR_SHARE = 0.6  # of the usual time from take to take
UNLIKE_RATIO = 1.3
ALIKE = 0.1  # spectra this near are alike, however alike the takes are
MARGIN_FRAMES = 50


def find_takes(recording: Spectrogram) -> tuple[np.ndarray, int]:
    """The first frame and the one after the last (takes, 2) of each take with the silence around
    it, and how many fainter sounds were passed over. Without pauses there are no takes.

    Smoothed over most of a word's length, the level has one hill for each take, however many
    syllables it has and whatever the noise between takes.
    """
    level = loudness(recording.power)
    sounds = runs(level > maximum_filter1d(level, NEARBY_FRAMES) - SOUND_DB, BRIDGED_FRAMES)
    weights = np.array([(10 ** (level[a:b] / 20)).sum() for a, b in sounds])
    length = int(_median(np.diff(sounds)[:, 0], weights))
    hills = 40 * np.log10(smoothed(10 ** (level / 40), int(SMOOTHING * length) + 1))
    padded = np.pad(hills, 1, constant_values=hills.min())
    found = find_peaks(padded, prominence=PROMINENCE_DB, distance=length)[0] - 1
    if len(found) < 2:
        return np.empty((0, 2), int), 0
    spectra = [
        recording.power[max(i - length // 2, 0) : i + length // 2 + 1].sum(axis=0) for i in found
    ]
    peaks = _takes(found, hills[found], np.array(spectra))
    # The loudest frame of each stretch that is long enough to be a pause.
    ceiling = maximum_filter1d(level, PAUSE_FRAMES)
    valleys = np.array([_valley(hills, ceiling, a, b) for a, b in pairwise(peaks)], int)
    tops = maximum_filter1d(level, length)[peaks]
    if len(peaks) < 2 or np.median(tops[1:] - ceiling[valleys]) < PAUSE_DB:
        return np.empty((0, 2), int), 0
    reach = 2 * length + MARGIN_FRAMES
    starts = np.maximum(np.r_[0, valleys], peaks - reach)
    ends = np.minimum(np.r_[valleys, len(level)], peaks + reach)
    return np.c_[starts, ends], len(found) - len(peaks)


def _takes(peaks: np.ndarray, heights: np.ndarray, spectra: np.ndarray) -> np.ndarray:
    below = _median(heights, 10 ** (heights / 20)) - heights
    peaks, spectra, below = (values[below < FAINT_DB] for values in (peaks, spectra, below))
    clear = peaks[below < FAINT_DB / 2]
    if len(clear) < 2:
        return peaks
    close = np.diff(peaks) < NEAR_SHARE * np.median(np.diff(clear))
    beside_louder = np.r_[False, close & (np.diff(below) > 0)]
    beside_louder |= np.r_[close & (np.diff(below) < 0), False]
    shapes = (spectra / spectra.sum(axis=1, keepdims=True)) ** 0.25
    apart = np.linalg.norm(shapes - np.median(shapes[below < WEAK_DB], axis=0), axis=1)
    unlike = apart > max(UNLIKE_RATIO * np.median(apart), ALIKE)
    return peaks[~(beside_louder & unlike & (below > WEAK_DB))]


def _valley(hills: np.ndarray, ceiling: np.ndarray, start: int, end: int) -> int:
    """The middle of the quietest part between two takes."""
    depth = (hills + ceiling)[start:end]
    deep = np.flatnonzero(depth < depth.min() + 6)
    return start + deep[len(deep) // 2]


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    return np.quantile(values, 0.5, weights=weights, method="inverted_cdf")
