"""Resampling test sentences. The speakers, the trained models and the duration limits stay fixed.

Segments of one sentence share its voice and recording, so they are drawn together. All classes
and types get the same draws, which makes every difference between them a paired one.
"""

import numpy as np

from phonovar.evaluation.intervals import resampling_weights, widened
from phonovar.evaluation.scores import balanced
from phonovar.evaluation.trials import Trials

# Fewer test sentences for a speaker than this cannot show how sentences differ.
LEAST_SENTENCES = 5


class Bootstrap:
    def __init__(self, tests: Trials, resamples: int, seed: int) -> None:
        """`tests` holds the test segments of all classes."""
        random, self._size = np.random.default_rng(seed), resamples + 1
        self._weights: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self.enough = True
        for replication in np.unique(tests.replication):
            own = tests.take(tests.replication == replication)
            sentences = np.unique(own.sentence)
            weights = resampling_weights(len(sentences), resamples, random)
            self._weights[replication] = sentences, weights.astype(np.float32)
            read = np.unique(own.speaker.astype(np.int64) * len(own.sentences) + own.sentence)
            self.enough &= len(read) >= LEAST_SENTENCES * len(np.unique(own.speaker))

    def scores(self, tests: Trials, credits: np.ndarray) -> np.ndarray:
        """Draws (1 + resamples, systems) of the score, averaged over the replications.

        `credits` is (segments, systems). With too few sentences, only the estimate is a number.
        """
        replications, units = [], 0
        for replication in np.unique(tests.replication):
            sentences, weights = self._weights[replication]
            own = tests.replication == replication
            unit = sentences.searchsorted(tests.sentence[own])
            units += len(np.unique(unit))
            scores = balanced(credits[own], tests.speaker[own], unit, weights)
            # A draw may miss every sentence of a rare class; it then repeats the estimate.
            replications.append(np.where(np.isnan(scores), scores[0], scores))
        draws = np.mean(replications or [np.full((self._size, credits.shape[1]), np.nan)], axis=0)
        return widened(draws, units if self.enough else 0, len(replications))
