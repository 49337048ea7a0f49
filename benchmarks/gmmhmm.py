"""The identification experiment with hmmlearn's GMMHMM."""

import numpy as np
from hmmlearn.hmm import GMMHMM

from phonovar.evaluation.trials import Trials
from phonovar.models.topology import ModelType
from phonovar.segments import REPLICATIONS, Segments


def identify(model_type: ModelType, segments: Segments, trials: Trials, passes: int) -> np.ndarray:
    """Viterbi log-likelihoods (test segments, speakers), for an ergodic, diagonal type."""
    scores = np.full((len(trials), len(trials.speakers)), np.nan)
    runs = np.split(segments.frames.astype(np.float64), segments.starts[1:])
    for replication in trials.replications:
        training, test = REPLICATIONS[replication]
        for speaker in np.flatnonzero(trials.enrolled[replication - 1]):
            own = segments.take((trials.set == training) & (trials.speaker == speaker))
            model = GMMHMM(
                model_type.states, model_type.components[0], n_iter=passes, random_state=0
            )
            model.fit(own.frames.astype(np.float64), own.lengths)
            for i in np.flatnonzero(trials.set == test):
                scores[i, speaker] = model.decode(runs[i])[0]
    return scores[trials.is_test]
