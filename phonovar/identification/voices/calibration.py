"""From scores to likelihood ratios and posteriors. `training.voices` makes the file.

A speaker's *odds* are their likelihood over that of a stranger from the population.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from phonovar.formats import arrays

PATH = Path(__file__).with_suffix(".npz")
HALF_FRAMES = 25
# The chance that the evidence means nothing. A few thousand trials cannot vouch for ratios of
# millions, and this keeps every ratio within what they can.
DOUBT = 1e-4


@dataclass(frozen=True)
class Calibration:
    """Weights (conditions, terms) for a speaker enrolled alone, and for one among many.

    Among many, the others' mean score shows how far the recording has moved all scores.
    """

    alone: np.ndarray
    among: np.ndarray

    def log_odds(self, scores: np.ndarray, frames: np.ndarray, condition: int) -> np.ndarray:
        """(pieces, speakers), from scores (pieces, speakers, experts) and each piece's frames."""
        speakers = scores.shape[1]
        weights = self.among[condition] + (self.alone - self.among)[condition] / speakers
        return terms(scores, frames) @ weights


def terms(scores: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """Evidence grows from nothing with the amount of speech, and levels off.

    It must level off, as no amount of speech shows what another session would have changed.
    """
    grown = (frames / (frames + HALF_FRAMES))[:, None, None]
    others = (scores.sum(axis=1, keepdims=True) - scores) / max(scores.shape[1] - 1, 1)
    scores = np.concatenate([scores, others, np.ones_like(scores[..., :1])], axis=-1)
    return np.concatenate([scores * grown, scores * grown**2], axis=-1)


@cache
def shipped_calibration(embedding: bool) -> Calibration:
    return arrays.load(PATH, Calibration, "fused_" * embedding)


def log_posteriors(log_odds: np.ndarray, doubt: float = DOUBT) -> np.ndarray:
    """Of each speaker and, last, of a stranger, who beforehand is as likely as all of them."""
    speakers = log_odds.shape[-1]
    prior = np.append(np.ones(speakers), speakers) / (2 * speakers)
    logs = np.concatenate([log_odds, np.zeros_like(log_odds[..., :1])], axis=-1) + np.log(prior)
    logs -= np.logaddexp.reduce(logs, axis=-1, keepdims=True)
    return np.logaddexp(logs + np.log1p(-doubt), np.log(doubt * prior)) if doubt else logs


def log_ratios(log_odds: np.ndarray) -> np.ndarray:
    """Each speaker against everyone else: the posterior odds over the prior odds."""
    posteriors = log_posteriors(log_odds)
    return (posteriors - rivals(posteriors))[..., :-1] + np.log(2 * log_odds.shape[-1] - 1)


def rivals(logs: np.ndarray) -> np.ndarray:
    """For each speaker, the log of the sum over all others."""
    padded = np.full((*logs.shape[:-1], logs.shape[-1] + 2), -np.inf)
    padded[..., 1:-1] = logs
    before = np.logaddexp.accumulate(padded, axis=-1)
    after = np.logaddexp.accumulate(padded[..., ::-1], axis=-1)[..., ::-1]
    return np.logaddexp(before[..., :-2], after[..., 2:])
