"""The second paper's experiment for one class and model type."""

from dataclasses import dataclass

import numpy as np

from phonovar.identification.decisions import decide
from phonovar.identification.trials import Trials, folds
from phonovar.models.hmm import Hmm, score
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segments import REPLICATIONS, Segments

FOLDS = 3


@dataclass(frozen=True)
class Training:
    """What training could not use, for each replication."""

    untrained: np.ndarray  # (replications, speakers): enrolled, but with too little data
    too_short: np.ndarray  # (replications,): segments with fewer frames than the topology needs


def run_experiment(
    model_type: ModelType, segments: Segments, trials: Trials, passes: int
) -> tuple[np.ndarray, Training, dict[int, Hmm]]:
    """Log-likelihoods (test segments, speakers), what was left out, and each replication's models.

    A speaker who is not enrolled has NaN. If one enrolled speaker has too little data, so have
    all in that replication: a contest without that speaker would be another, easier one.
    """
    rounds = [(r, trials.set == a, trials.set == b) for r, (a, b) in REPLICATIONS.items()]
    log_likelihoods, models = _train_and_score(model_type, segments, trials, rounds, passes)
    untrained, stacks = np.zeros_like(trials.enrolled), {}
    for replication, own in zip(REPLICATIONS, models, strict=True):
        untrained[replication - 1, trials.enrolled[replication - 1]] = [m is None for m in own]
        if own and all(own):
            stacks[replication] = Hmm.stack([model for model in own if model])
    short = segments.lengths < model_type.shortest
    too_short = np.array([np.count_nonzero(short & training) for _, training, _ in rounds])
    return log_likelihoods[trials.is_test], Training(untrained, too_short), stacks


def cross_validate(
    model_type: ModelType, segments: Segments, trials: Trials, passes: int
) -> np.ndarray:
    """The credit of each training segment, from models that were trained without its fold."""
    segments, trials = segments.take(~trials.is_test), trials.training
    rounds = []
    for replication in trials.replications:
        own = trials.replication == replication
        fold = np.full(len(trials), -1)
        fold[own] = folds(trials.take(own), FOLDS)
        rounds += [(replication, own & (fold != f), fold == f) for f in range(FOLDS)]
    log_likelihoods, _ = _train_and_score(model_type, segments, trials, rounds, passes)
    return decide(log_likelihoods, trials.speaker).credit


def _train_and_score(
    model_type: ModelType,
    segments: Segments,
    trials: Trials,
    rounds: list[tuple[int, np.ndarray, np.ndarray]],
    passes: int,
) -> tuple[np.ndarray, list[list[Hmm | None]]]:
    """Each round is a replication, the segments to train on and those to score."""
    log_likelihoods = np.full((len(trials), len(trials.speakers)), np.nan, np.float32)
    models = []
    for replication, training, test in rounds:
        enrolled = np.flatnonzero(trials.enrolled[replication - 1])
        sets = [segments.take(training & (trials.speaker == speaker)) for speaker in enrolled]
        models.append(own := train(model_type, sets, passes))
        if own and all(own):
            scores = score([model for model in own if model], segments.take(test))
            log_likelihoods[np.ix_(test, enrolled)] = scores
    return log_likelihoods, models
