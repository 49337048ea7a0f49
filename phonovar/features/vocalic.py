"""Finding the vocalic part of a word: from its first voiced syllable to its last."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from phonovar.features.bands import CENTRES_HZ, band_powers, centred, from_db, noise_floor
from phonovar.features.frames import Framing, fourier
from phonovar.features.words import GAP_FRAMES, MARGIN_FRAMES, Alignment, runs

WINDOW_SECONDS = 0.04
LEVEL_SECONDS = 0.02
PITCH_HZ = (60, 500)
# Voicing is clearest below this, and hum is below the lowest pitch.
HIGHEST_HZ = 2000
# Creak is hardly periodic, but no consonant's noise is this near the vowel's level down there.
CREAK_DB = 12
BRIDGED_FRAMES = 5
SHORTEST_FRAMES = 3
SYLLABLE_FRAMES = 12  # a shorter sound after a closure is its release
FORMANTS_HZ = 500  # above this a closed mouth lets little through
VOWEL_DB = 18  # a vowel is over when its formants have fallen so far
RELEASE_DB = 10
STOP_FRAMES = 18  # a closure and its burst
CLOSURE_DB = 43  # fall plus burst
AGREED_FRAMES = 4

Span = tuple[int, int]


def vocalic_spans(
    takes: Sequence[np.ndarray], rate: int, alignment: Alignment, floor_db: float, voicing: float
) -> list[Span | None]:
    """The same stretch in every take of a cell, in samples, or None if nothing is voiced.

    Each take's own edges are carried to the template, where their median is taken. An edge
    that is more than 40 ms from that median is moved to it.
    """
    shift, found = Framing.at(rate, WINDOW_SECONDS).shift, {}
    for i, (start, end) in enumerate(alignment.spans):
        first, last = max(start - MARGIN_FRAMES, 0), end + MARGIN_FRAMES
        if span := vocalic_span(takes[i][first * shift : last * shift], rate, floor_db, voicing):
            found[i] = first + np.array(span) / shift
    spans: list[Span | None] = [None] * len(takes)
    if not found:
        return spans
    steps, paths = np.arange(alignment.paths.shape[1]), alignment.paths
    places = [np.interp(edges, paths[i], steps) for i, edges in found.items()]
    usual = np.rint(np.quantile(places, 0.5, axis=0, method="nearest")).astype(int)
    for i, edges in found.items():
        agreed = np.where(abs(edges - paths[i, usual]) > AGREED_FRAMES, paths[i, usual], edges)
        start, end = np.rint(agreed * shift).clip(0, len(takes[i])).astype(int).tolist()
        spans[i] = (start, end) if end - start >= SHORTEST_FRAMES * shift else None
    return spans


def vocalic_span(
    samples: np.ndarray, rate: int, floor_db: float = 25, voicing: float = 0.35
) -> Span | None:
    """In one take alone: the first sample and the one after the last, or None if none is voiced.

    A frame counts if its periodicity reaches `voicing` and it is within `floor_db` of the
    loudest such frame, or if it is nearly as loud and as low in frequency as a vowel, as creak
    is. The consonants between syllables are kept, and a voiced closure at the end is not.
    """
    framing = Framing.at(rate, WINDOW_SECONDS)
    power = levels(samples, rate)
    periodicity, low_share = voice_measures(centred(samples, framing), framing)
    periodic = periodicity >= voicing
    if not periodic.any():
        return None
    level = power / power[periodic].max().clip(1e-9)
    creaky = (level * low_share > from_db(-CREAK_DB)) & (low_share > 0.5)
    voiced = np.concatenate([[False], (periodic | creaky) & (level > from_db(-floor_db)), [False]])
    # Noise passes for periodic now and then, but seldom in two frames running.
    voiced = voiced[1:-1] & (voiced[:-2] | voiced[2:])
    stretches = runs(voiced, BRIDGED_FRAMES)
    strongest = max(stretches, key=lambda run: power[slice(*run)].sum(), default=(0, 0))
    if voiced[slice(*strongest)].sum() < SHORTEST_FRAMES:
        return None
    for start, end in stretches:
        voiced[start:end] &= start == strongest[0] or end - start > BRIDGED_FRAMES
    start, end = next(run for run in runs(voiced, GAP_FRAMES) if run[1] > strongest[0])
    voiced[:start] = voiced[end:] = False
    end = min(end, _closure(band_powers(samples, rate), voiced))
    return int(start) * framing.shift, min(int(end) * framing.shift, len(samples))


def _closure(bands: np.ndarray, voiced: np.ndarray) -> int:
    """The frame at which a stop closes the last vowel, or else the number of frames.

    The formants fall in a nasal too. In a stop they fall further, and rise again in its burst.
    """
    formants = 10 * np.log10(bands[:, CENTRES_HZ > FORMANTS_HZ].sum(axis=1) + 1e-3)
    formants -= formants[voiced].max()
    vowels = runs(voiced & (formants > -VOWEL_DB), 1)
    end = max(b for a, b in vowels if b - a >= SYLLABLE_FRAMES or formants[a:b].max() >= 0)
    after = formants[end:]
    if not len(after):
        return len(voiced)
    rise = after - np.minimum.accumulate(after)
    closed = rise[:STOP_FRAMES].max() - after[: STOP_FRAMES // 3].min() > CLOSURE_DB
    # Hum is periodic too.
    heard = np.flatnonzero((voiced & (bands.sum(axis=1) > 2 * noise_floor(bands).sum()))[end:])
    rise = rise[: heard.max(initial=0) + 1]
    release = np.argmax(rise > rise.max() / 2)
    weak_syllable = rise.max() > RELEASE_DB and len(rise) - release >= SYLLABLE_FRAMES
    return end if closed and not weak_syllable else len(voiced)


def levels(samples: np.ndarray, rate: int) -> np.ndarray:
    """The power around each 10 ms step."""
    framing = Framing.at(rate, LEVEL_SECONDS)
    frames = framing.centred_frames(centred(samples, framing))
    return np.vecdot(frames, frames) / framing.width


def voice_measures(samples: np.ndarray, framing: Framing) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's autocorrelation peak, and the share of its power in the band of the voice."""
    window, size, low, cosines = _voice_analysis(framing)
    # Magnitude, not power: a formant ringing in the noise of an /h/ then counts for little.
    spectra = np.abs(fourier(framing.centred_frames(samples), window, size))
    voice = spectra[:, low]
    low_share = np.vecdot(voice, voice) / np.vecdot(spectra, spectra).clip(1e-9)
    return (cosines @ voice.T).max(axis=0) / voice.sum(axis=1).clip(1e-9), low_share


@cache
def _voice_analysis(framing: Framing) -> tuple[np.ndarray, int, slice, np.ndarray]:
    """The window, the transform's size, the bins of the voice, and the matrix (lags, bins) that
    gives their autocorrelation at each period of the pitch, without the window's taper."""
    window = np.hanning(framing.width).astype(np.float32)
    lags = np.arange(framing.rate // PITCH_HZ[1], framing.rate // PITCH_HZ[0])
    size = 32 * -(-(framing.width + lags[-1] + 1) // 32)
    hertz = np.arange(size // 2 + 1) * framing.rate / size
    bins = np.flatnonzero((hertz >= PITCH_HZ[0]) & (hertz <= HIGHEST_HZ))
    taper = np.fft.irfft(np.abs(np.fft.rfft(window, size)) ** 2, size)
    cosines = np.cos(2 * np.pi / size * np.outer(lags, bins)) * (taper[0] / taper[lags, None])
    return window, int(size), slice(bins[0], bins[-1] + 1), cosines.astype(np.float32)
