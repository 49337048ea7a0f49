"""The consistency of one cell, from its takes' spectrograms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from phonovar.features.bands import EDGES_HZ, Spectrogram, equalised, from_db, smoothed
from phonovar.features.frames import SHIFT_SECONDS
from phonovar.features.warping import stretched
from phonovar.features.words import MARGIN_FRAMES, along, compressed, match
from phonovar.variance.consistency.distances import LEAST_TAKES, LIFTER, cepstra, compare

# Whatever lies further below the word's mean level is where recordings differ, not speakers.
FLOOR_DB = 6
MOST_FRAMES = 400  # longer takes are compared at coarser steps
DURATION_RATIO = 2  # a take so much longer or shorter than the median is an outlier too
STI_POINTS = 50
BANDWIDTH_DB = 45
DB = 10 / np.log(10)
FIGURES = """variability timing sti snr_db bandwidth_hz duration duration_cv outliers
log_error log_drift partners""".split()


@dataclass(frozen=True)
class Measures:
    figures: dict[str, float]  # for the cell
    distances: np.ndarray  # (takes,)
    outliers: np.ndarray  # (takes,)
    paths: np.ndarray  # (takes, frames): the take's frame at each point of the word
    profile: np.ndarray  # (frames,): variability along the word
    spread: np.ndarray  # (frames, bands): the standard deviation between takes, in dB
    level: np.ndarray  # (frames, bands): the mean spectrogram, in dB below its peak


def measure(takes: Sequence[Spectrogram], sessions: np.ndarray) -> Measures:
    """From three or more takes, each cut to the word, in the order in which they were spoken.

    Outliers count less or not at all in variability. Timing is a median, and the other figures
    leave them out.
    """
    powers, lengths = equalised(takes, sessions), np.array([len(take.power) for take in takes])
    bands = [compressed(power, FLOOR_DB) for power in powers]
    step = int(np.median(lengths)) // MOST_FRAMES + 1
    count = max(int(np.median(lengths)) // step, 2)
    comparison = compare(cepstra(np.array([stretched(smoothed(x, step), count) for x in bands])))
    paths = match(powers, np.c_[0 * lengths, lengths])[:, MARGIN_FRAMES:-MARGIN_FRAMES]
    paths = paths.clip(0, lengths[:, None] - 1)
    usual = abs(np.log(lengths / np.median(lengths))) <= np.log(DURATION_RATIO)
    kept = ~comparison.outliers & usual
    if kept.sum() < LEAST_TAKES:
        kept = ~comparison.outliers
    mean, error = comparison.variability()
    used = list(compress(takes, kept))
    figures = {
        "variability": 100 * np.exp(mean),
        "timing": timing(paths, comparison.partners),
        "sti": spatiotemporal_index([np.sqrt(take.power.sum(axis=1)) for take in used]),
        **_recording(used),
        "duration": lengths[kept].mean() * SHIFT_SECONDS,
        "duration_cv": 100 * lengths[kept].std(ddof=1) / lengths[kept].mean(),
        "outliers": (~kept).sum(),
        "log_error": error,
        "log_drift": comparison.drift(),
        "partners": comparison.partners.shape[1],
    }
    aligned = along(bands, paths)[kept]
    apart = np.sqrt((cepstra(aligned) * LIFTER).var(axis=0, ddof=1).sum(axis=1))
    profile = figures["variability"] * apart / apart.mean().clip(1e-9)
    spread = DB * aligned.std(axis=0, ddof=1)
    power = along([take.power / take.power.max() for take in takes], paths)[kept].mean(axis=0)
    level = DB * np.log(power / power.max())
    return Measures(figures, comparison.distances, ~kept, paths, profile, spread, level)


def timing(paths: np.ndarray, partners: np.ndarray) -> float:
    """How far apart two takes reach the same points of the word, with their middles lined up:
    the median over pairs of the RMS difference, as a percentage of the word's duration."""
    differences = [(paths - paths[others]).std(axis=1) for others in partners.T]
    return 100 * np.median(differences) / paths.shape[1]


def spatiotemporal_index(envelopes: Sequence[np.ndarray]) -> float:
    """Smith and others' index: with each envelope standardised and stretched to one length, the
    sum of the standard deviations between takes at 50 points."""
    points = np.linspace(0, 1, STI_POINTS)
    scores = [(e - e.mean()) / e.std().clip(1e-9) for e in envelopes]
    curves = [np.interp(points, np.linspace(0, 1, len(z)), z) for z in scores]
    return np.std(curves, axis=0, ddof=1).sum()


def _recording(takes: Sequence[Spectrogram]) -> dict[str, float]:
    speech = np.array([take.power.mean(axis=0) for take in takes])
    noise = np.array([take.noise for take in takes])
    known = noise.any(axis=1)
    ratios = speech[known].sum(axis=1) / noise[known].sum(axis=1)
    heard = speech > np.maximum(noise, speech.max(axis=1, keepdims=True) * from_db(-BANDWIDTH_DB))
    return {
        "snr_db": DB * np.log(np.median(ratios)) if known.any() else np.nan,
        "bandwidth_hz": np.median(heard @ (EDGES_HZ[2:] - EDGES_HZ[:-2]) / 2),
    }
