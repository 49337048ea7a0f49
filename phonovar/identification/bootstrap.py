"""Resampling test sentences. The speakers, the trained models and the duration limits stay fixed.

Segments of one sentence share its voice and recording, so they are drawn together. All classes
and types get the same draws, which makes every difference between them a paired one.
"""

import numpy as np

from phonovar.identification.trials import Trials
from phonovar.intervals import resampling_weights, widened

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
            total, speakers = np.zeros((self._size, credits.shape[1])), np.zeros((self._size, 1))
            in_replication = tests.replication == replication
            units += len(np.unique(tests.sentence[in_replication]))
            for speaker in np.unique(tests.speaker[in_replication]):
                own = np.flatnonzero(in_replication & (tests.speaker == speaker))
                read, index = np.unique(tests.sentence[own], return_inverse=True)
                sums = np.zeros((len(read), credits.shape[1]))
                np.add.at(sums, index, credits[own])
                drawn = weights[:, sentences.searchsorted(read)]
                segments = (drawn @ np.bincount(index))[:, None]
                total += drawn @ sums / segments.clip(1)
                speakers += segments > 0
            # A draw may miss every sentence of a rare class; it then repeats the estimate.
            replications.append(
                np.where(speakers > 0, total / speakers.clip(1), total[0] / speakers[0])
            )
        draws = np.mean(replications or [np.full((self._size, credits.shape[1]), np.nan)], axis=0)
        return widened(draws, units if self.enough else 0, len(replications))
