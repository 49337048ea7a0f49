"""Finding the same word in every take of a cell, by matching each to their median."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from phonovar.features.bands import from_db, loudness
from phonovar.features.warping import follow, stretched
from phonovar.quantiles import quantiles

WORD_DB = 18  # a word's edges lie this far below its peak, in the median take
SURE_DB = 10  # sound this loud that runs on from the word is part of it, whatever other takes do
FLOOR_DB = 20
GAP_FRAMES = 40  # the longest silence within a word
MARGIN_FRAMES = 15
PASSES = 2
LOST_SHARE = 0.4  # of the template's level above the floor


@dataclass(frozen=True)
class Alignment:
    """A cell's takes, matched frame by frame to a template of the word and its margins."""

    paths: np.ndarray  # (takes, template frames): a frame of the take, maybe past its ends
    spans: np.ndarray  # (takes, 2): the word's first frame, and the one after its last


def find_words(powers: Sequence[np.ndarray]) -> Alignment:
    """From equalised band powers (frames, bands)."""
    levels = [loudness(power) for power in powers]
    paths = match(powers, np.array([loud_span(level) for level in levels]))
    silenced = [np.concatenate([[-100], level, [-100]]) for level in levels]
    [median] = quantiles(along(silenced, paths + 1), 0.5)
    word = slice(*loud_span(median))
    spans = [_widened(path[word], level) for path, level in zip(paths, levels, strict=True)]
    return Alignment(paths, np.array(spans))


def match(powers: Sequence[np.ndarray], spans: np.ndarray) -> np.ndarray:
    """The paths (takes, frames) of a template that starts as the median of these spans, evenly
    stretched, with MARGIN_FRAMES on either side."""
    margin, steps = MARGIN_FRAMES, np.arange(MARGIN_FRAMES)
    silence = np.zeros((margin, powers[0].shape[1]), powers[0].dtype)
    frames = [
        np.concatenate([silence, compressed(power, FLOOR_DB, slice(*span)), silence])
        for power, span in zip(powers, spans, strict=True)
    ]
    length = int(np.median(np.diff(spans)))
    paths = evenly = np.array(
        [
            np.r_[a + steps, margin + stretched(np.arange(a, b), length), margin + b + steps]
            for a, b in spans
        ]
    )
    for _ in range(PASSES):
        [template] = quantiles(along(frames, paths), 0.5)
        paths = follow(template, frames)
        # A take that is nothing like the others would rather match them with its silence.
        lost = along(frames, paths).mean(axis=(1, 2)) < LOST_SHARE * template.mean()
        paths[lost] = evenly[lost]
    return paths - margin


def along(takes: Sequence[np.ndarray], paths: np.ndarray) -> np.ndarray:
    """Each take's values on the template's time axis: (takes, template frames, ...)."""
    return np.array([t.take(p, axis=0, mode="clip") for t, p in zip(takes, paths, strict=True)])


def compressed(power: np.ndarray, floor_db: float, word: slice = slice(None)) -> np.ndarray:
    """Log power above a floor, which lies `floor_db` below the mean over the word."""
    return np.log1p(power / (power[word].mean() * from_db(-floor_db)))


def runs(mask: np.ndarray, gap: int = 0) -> np.ndarray:
    """The start and end (runs, 2) of each true stretch, with gaps of up to `gap` bridged."""
    at = np.concatenate([[-gap - 2], mask.nonzero()[0], [len(mask) + gap + 1]])
    breaks = (at[1:] - at[:-1] > gap + 1).nonzero()[0]
    return np.array([at[breaks[:-1] + 1], at[breaks[1:]] + 1]).T


def loud_span(level: np.ndarray) -> tuple[int, int]:
    """The stretch of sound that holds the most, in one take or in the template."""
    amplitude = 10 ** (level / 20)
    found = runs(level > level.max() - WORD_DB, GAP_FRAMES)
    start, end = max(found, key=lambda run: amplitude[slice(*run)].sum())
    return start, end


def _widened(path: np.ndarray, level: np.ndarray) -> tuple[int, int]:
    start, last = path[[0, -1]].clip(0, len(level) - 1)
    loud = runs(level > -SURE_DB)
    touching = loud[(loud[:, 0] <= last) & (loud[:, 1] > start)]
    return touching[:, 0].min(initial=start), touching[:, 1].max(initial=last + 1)
