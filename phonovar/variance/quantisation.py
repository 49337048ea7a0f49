"""The first paper's closing suggestion: VQ speaker identification with codeword variances."""

import warnings

import numpy as np
import pandas as pd
from scipy.cluster.vq import kmeans2

from phonovar.evaluation.intervals import interval, resampling_weights, widened
from phonovar.models.clustering import split
from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.training import LEAST_VARIANCE, VARIANCE_FLOOR
from phonovar.segments import Segments
from phonovar.variance.separation import group_sums

DISTANCES = ("Euclidean", "global variance", "codeword variances")
UNITS = ("frame", "token")
PASSES = 19
FRAMES_PER_CODEWORD = 5


def codebook(frames: np.ndarray, size: int) -> list[np.ndarray]:
    """One k-means codebook, as the coefficients of each of the three distances.

    The Mahalanobis distances include the log determinant, without which the broadest codeword
    would be nearest to everything.
    """
    start = split(frames, size)
    centres = group_sums(frames, start, size) / np.bincount(start)[:, None]
    with warnings.catch_warnings(action="ignore"):  # of a codeword that loses all its frames
        _, nearest = kmeans2(frames, centres, PASSES, minit="matrix")
    statistics = group_sums(expand(frames.T, full=False).T, nearest, size)
    fitted = Gaussians.estimate(statistics[statistics[:, -1] > 0], frames.shape[1], full=False)
    euclidean = Gaussians(fitted.means, np.ones_like(fitted.means)).coefficients()
    overall = np.broadcast_to(frames.var(axis=0).clip(LEAST_VARIANCE), fitted.means.shape)
    own = fitted.floored(VARIANCE_FLOOR * overall)
    return [euclidean, Gaussians(fitted.means, overall).coefficients(), own.coefficients()]


def identification_draws(
    speakers: list[tuple[Segments, np.ndarray]], size: int, resamples: int, seed: int
) -> tuple[np.ndarray, int]:
    """Scores (draws, units, distances), and how many speakers had enough speech to take part.

    A speaker is their tokens and the word of each. The earlier half of every word's tokens
    trains and the later half tests, and then the reverse.
    """
    halves = [
        [tokens.take(_earlier(words) == e) for e in (True, False)] for tokens, words in speakers
    ]
    halves = [h for h in halves if min(len(s.frames) for s in h) >= FRAMES_PER_CODEWORD * size]
    if len(halves) < 2:
        return np.full((resamples + 1, len(UNITS), len(DISTANCES)), np.nan), len(halves)
    books = [[codebook(half.frames, size) for half in own] for own in halves]
    random, draws = np.random.default_rng(seed), []
    for speaker, own in enumerate(halves):
        frames, tokens = [], []
        for side, test in enumerate(own):
            terms = expand(test.frames.T, full=False)
            # (frames, distances, speakers)
            nearness = np.array([[(c @ terms).max(axis=0) for c in b[1 - side]] for b in books]).T
            frames.append(test.sums((nearness.argmax(axis=2) == speaker).astype(float)))
            tokens.append(test.sums(nearness).argmax(axis=2) == speaker)
        lengths = Segments.join(own).lengths
        weights = resampling_weights(len(lengths), resamples, random)
        by_frame = weights @ np.concatenate(frames) / (weights @ lengths)[:, None]
        draws.append(np.stack([by_frame, weights @ np.concatenate(tokens) / len(lengths)], axis=1))
    units = sum(len(half) for own in halves for half in own)
    return widened(np.mean(draws, axis=0), units, len(halves)), len(halves)


def score_table(draws: np.ndarray, count: int, speakers: int) -> pd.DataFrame:
    """The scores of the `count` among the speakers who took part."""
    table = pd.MultiIndex.from_product([UNITS, DISTANCES], names=["unit", "distance"]).to_frame()
    score, low, high = interval(draws.reshape(len(draws), -1)).within(0, 1)
    table = table.assign(score=score, low=low, high=high, speakers=count)
    return table.assign(speakers_left_out=speakers - count).round(6)


def _earlier(words: np.ndarray) -> np.ndarray:
    earlier = np.zeros(len(words), bool)
    for word in np.unique(words):
        members = np.flatnonzero(words == word)
        earlier[members[: len(members) // 2]] = True
    return earlier
