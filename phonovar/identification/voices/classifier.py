"""A classifier of the enrolled speakers, which hears their speech as if on other days."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from phonovar.features.frames import cosine_basis
from phonovar.features.spectrum import BANDS, CENTRES, log_power
from phonovar.identification.speech import Speech
from phonovar.identification.voices import channels
from phonovar.identification.voices.network import neighbours
from phonovar.models.network import BATCH, Network, train_network
from phonovar.segments import Segments, ranges

MOST_PASSES, LEAST_STEPS = 16, 200
SPEAKER_FRAMES = 12_000  # more of one speaker's are drawn from, but make a pass no longer
PIECES, PIECE_FRAMES = 1024, 12  # drawn at a time
# Standard deviations, in logs: of pitch and formants, and of a sound's level in its sentence.
STRETCH, LEVEL = 0.04, 0.5
CHANGES = 20  # cepstra whose change is an input too


def fit_classifier(speech: Speech) -> Network:
    frames = np.bincount(speech.trials.speaker, speech.trials.frames).clip(max=SPEAKER_FRAMES)
    passes = min(len(frames) + 2, MOST_PASSES)  # a few voices are soon told apart
    steps = max(int(passes * frames.sum()) // BATCH, LEAST_STEPS)
    return train_network(_examples(speech), len(frames), steps)


def inputs(segments: Segments, bpc: np.ndarray, classes: int) -> np.ndarray:
    """A row for each frame, from its own segment alone and that segment's class."""
    spectra, excitation = np.hsplit(segments.frames, [BANDS])
    means, levels = spectra.mean(axis=1, keepdims=True), log_power(spectra)
    moving = np.column_stack([spectra @ cosine_basis(BANDS, CHANGES), levels])
    before, after = np.hsplit(neighbours(Segments(moving, segments.lengths), (-1, 1)), 2)
    sound = np.eye(classes, dtype=np.float32)[bpc[segments.owners]]
    return np.column_stack([spectra - means, means, levels, excitation, after - before, sound])


def _examples(speech: Speech) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    trials, rng, owners = speech.trials, np.random.default_rng(0), speech.segments.owners
    # Talking more earns no higher prior, and rare classes are heard more than their share.
    chances = 1 / np.bincount(trials.speaker, trials.frames)[trials.speaker]
    chances /= np.sqrt(np.bincount(trials.bpc, trials.frames))[trials.bpc]
    # In the order in which they were spoken, so that each sound has the echo of the one before.
    order = np.lexsort((trials.start, trials.sentence, trials.speaker))
    spoken = ranges(speech.segments.starts[order], trials.frames[order])
    chances = chances[owners[spoken]].cumsum()
    while True:
        middles = chances.searchsorted(rng.uniform(0, chances[-1], (PIECES, 1)))
        places = spoken.take(middles + np.arange(PIECE_FRAMES) - PIECE_FRAMES // 2, mode="wrap")
        frames, segment = speech.frames[places].astype(np.float32), owners[places]
        frames[..., :BANDS] = _on_other_days(frames[..., :BANDS], rng)
        firsts = np.flatnonzero(np.diff(segment, prepend=-1))
        pieces = Segments(frames.reshape(segment.size, -1), np.diff(firsts, append=segment.size))
        bpc = trials.bpc[segment.flat[firsts]]
        yield inputs(pieces, bpc, len(trials.classes)), trials.speaker[segment.ravel()]


def _on_other_days(spectra: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Pieces (pieces, frames, bands) in a higher or lower voice, and half in other sessions."""
    stretches = _stretches()
    spectra = spectra @ stretches[rng.integers(len(stretches), size=len(spectra))]
    spectra[::2] = np.log(channels.in_other_sessions(np.exp(spectra[::2]), rng))
    return spectra + LEVEL * rng.standard_normal((len(spectra), 1, 1), np.float32)


@cache
def _stretches() -> np.ndarray:
    """Matrices that stretch a spectrum along its frequencies, by normally distributed factors."""
    logs = np.random.default_rng(0).normal(0, STRETCH, 32)
    positions = np.interp(np.exp([*logs, *-logs])[:, None] * CENTRES, CENTRES, np.arange(BANDS))
    return np.maximum(1 - np.abs(positions[:, None] - np.arange(BANDS)[:, None]), 0, dtype="f4")
