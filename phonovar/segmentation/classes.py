"""From samples to segments of the five classes, or the reason why there are none."""

import numpy as np
from scipy.ndimage import convolve1d, maximum_filter1d, uniform_filter1d

from phonovar.errors import InputError
from phonovar.formats.textgrid import Interval
from phonovar.segmentation.network import FRAMING, MUSIC, ONSET, PAUSE, RATE, posteriors
from phonovar.segments import CLASSES

LOWEST_RATE = 8_000
SHORTEST_SECONDS = 0.1
SHORTEST_FRAMES = 3  # of a segment, as with the aligner
PAUSE_FRAMES = 15  # longer than a plosive's closure
ONSET_LEVEL = 0.15  # at which held-out speakers get segments as long as the aligner's
NEARBY_FRAMES = 301  # over which speech must outweigh music
LEAST_SPEECH_SHARE = 0.1  # of all that sounds; less is the network's error on music
LEAST_SPEECH_FRAMES = 6
VOWEL = list(CLASSES).index("VO")


class NoSpeech(InputError):
    """A recording in which nothing can be segmented. The message is the reason alone."""


def find_classes(samples: np.ndarray, rate: int) -> list[Interval]:
    """Model-labelled segments, from samples at 16-bit scale. The gaps between them are pauses."""
    if rate < LOWEST_RATE:
        raise NoSpeech(f"a rate below {LOWEST_RATE} Hz, too low to find the classes")
    if len(samples) < SHORTEST_SECONDS * rate:
        raise NoSpeech(f"shorter than {SHORTEST_SECONDS} s, too short to find speech in")
    if np.ptp(samples) == 0:
        raise NoSpeech("no speech, only silence")
    return decode(posteriors(samples, rate))


def decode(outputs: np.ndarray) -> list[Interval]:
    """Segments from the network's probabilities (frames, outputs)."""
    kinds = convolve1d(outputs[:, :ONSET], [0.25, 0.5, 0.25], axis=0).argmax(axis=1)
    music = _music(outputs)
    kinds[music | (kinds == MUSIC)] = PAUSE
    kinds = _without_breaths(_without_blips(kinds))
    spoken, played = np.count_nonzero(kinds < PAUSE), outputs[music, MUSIC].sum()
    if spoken < max(LEAST_SPEECH_FRAMES, LEAST_SPEECH_SHARE * (spoken + played)):
        heard = "music or tones" if played > 0.2 * len(kinds) else "silence or noise"
        raise NoSpeech(f"no speech, only {heard}")
    edges = np.union1d(_edges(kinds), _onsets(outputs[:, ONSET], kinds))
    # A boundary lies halfway between two frames' centres.
    times = ((edges * FRAMING.shift + (FRAMING.width - FRAMING.shift) / 2) / RATE).round(4).tolist()
    names = list(CLASSES)
    return [
        Interval(start, end, names[kind])
        for start, end, kind in zip(times, times[1:], kinds[edges[:-1]], strict=False)
        if kind < PAUSE
    ]


def _music(outputs: np.ndarray) -> np.ndarray:
    """One note can pass for a vowel, so the seconds around a frame decide."""
    lead = outputs[:, MUSIC] - outputs[:, :PAUSE].sum(axis=1)
    return uniform_filter1d(lead, NEARBY_FRAMES, mode="constant") > 0


def _edges(kinds: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(kinds, prepend=-1, append=-1))


def _without_blips(kinds: np.ndarray) -> np.ndarray:
    """Give the frames of too short a run to the nearest longer one."""
    lengths = np.diff(_edges(kinds))
    kept = np.flatnonzero(np.repeat(lengths >= SHORTEST_FRAMES, lengths))
    if not len(kept):
        return np.full_like(kinds, PAUSE)
    return kinds[kept[np.searchsorted((kept[1:] + kept[:-1]) / 2, np.arange(len(kinds)))]]


def _without_breaths(kinds: np.ndarray) -> np.ndarray:
    """A sound with no vowel and with pauses on both sides is a breath, a click or an echo."""
    near_speech = maximum_filter1d(kinds < PAUSE, PAUSE_FRAMES)
    stretch = np.cumsum(np.diff(near_speech, prepend=near_speech[0]))
    # At either end of the recording, the vowel may have been cut off.
    kept = np.isin(stretch, [0, stretch[-1], *stretch[kinds == VOWEL]])
    return np.where(kept, kinds, PAUSE)


def _onsets(onset: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Where a phone follows another of its class, as /t/ does in "act"."""
    span = 2 * SHORTEST_FRAMES
    peaks = np.flatnonzero((onset > ONSET_LEVEL) & (onset == maximum_filter1d(onset, span - 1)))
    edges = _edges(kinds)
    run = np.searchsorted(edges, peaks, side="right")
    return peaks[np.minimum(peaks - edges[run - 1], edges[run] - peaks) >= SHORTEST_FRAMES]
