"""From log-likelihoods to a decision on each segment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

TIE, NO_MODEL = -1, -2


@dataclass(frozen=True)
class Decisions:
    """An entry for each segment. Credit is NaN where the models could not be trained."""

    decided: np.ndarray  # a speaker, TIE or NO_MODEL
    credit: np.ndarray  # 1 if right, 0 if wrong, and a share in a tie
    posterior: np.ndarray  # of the top speaker, under equal priors
    covered: np.ndarray  # whether the topology can produce the segment

    @classmethod
    def stack(cls, parts: Sequence["Decisions"]) -> "Decisions":
        """Several systems' decisions, with a column for each."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.column_stack, columns))


def evidence(log_likelihoods: np.ndarray) -> np.ndarray:
    """Log-likelihoods (segments, speakers) less each segment's best, and so fit to add up.

    NaN marks a speaker without a model, who gets -inf. A segment that no model can produce
    gives every other speaker 0.
    """
    best = np.fmax.reduce(log_likelihoods, axis=1, keepdims=True)
    possible = np.isfinite(best)
    relative = np.where(possible, log_likelihoods - np.where(possible, best, 0), 0)
    return np.where(np.isnan(log_likelihoods), -np.inf, relative)


def decide(log_likelihoods: np.ndarray, truth: np.ndarray) -> Decisions:
    relative = evidence(log_likelihoods)
    top = relative == 0
    tied = top.sum(axis=1)
    share = np.divide(1, tied, out=np.full(len(tied), np.nan), where=tied > 0)
    return Decisions(
        decided=np.select([tied == 1, tied > 1], [top.argmax(axis=1), TIE], NO_MODEL),
        credit=top[np.arange(len(truth)), truth] * share,
        posterior=np.where(tied > 0, 1 / np.exp(relative).sum(axis=1).clip(1), np.nan),
        covered=np.isfinite(log_likelihoods).any(axis=1),
    )
