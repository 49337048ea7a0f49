"""What a system is, and the experiment that every system goes through."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self, runtime_checkable

import numpy as np

from phonovar.errors import InputError
from phonovar.evaluation.decisions import decide
from phonovar.evaluation.trials import folds
from phonovar.features.front_ends import FrontEnd
from phonovar.formats.files import AnyPath
from phonovar.identification.speech import Speech, speech_of_set
from phonovar.segments import REPLICATIONS

FOLDS = 3


@runtime_checkable
class System(Protocol):
    """Anything that learns speakers from phone segments. docs/contributing.md has an example."""

    @property
    def name(self) -> str: ...

    @property
    def front_end(self) -> FrontEnd: ...

    def fit(self, speech: Speech) -> Self:
        """A copy that has learnt the speakers of `speech.trials.speakers`."""

    def score(self, speech: Speech) -> np.ndarray:
        """Log scores (segments, speakers): -inf where impossible, and NaN without a model."""

    def save(self, path: AnyPath) -> None: ...

    def load(self, path: AnyPath) -> Self:
        """A copy with what `save` wrote."""


def replicate(system: System, classes: Sequence[Speech]) -> tuple[np.ndarray, dict[int, System]]:
    """Scores (test segments, speakers), and the system as each replication fitted it.

    A speaker who is not enrolled has NaN.
    """
    parts, fitted = [], {}
    for replication, training, enrolled in _training_sets(classes):
        fitted[replication] = system.fit(training)
        tests = speech_of_set(classes, REPLICATIONS[replication][1]).among(enrolled)
        scores = np.asarray(fitted[replication].score(tests))
        if scores.shape != (shape := (len(tests.trials), int(enrolled.sum()))):
            raise InputError(f"system {system.name}: expected scores {shape}, not {scores.shape}")
        parts.append(np.full((len(scores), len(enrolled)), np.nan, np.float32))
        parts[-1][:, enrolled] = scores
    return np.concatenate(parts), fitted


def cross_validate(system: System, classes: Sequence[Speech]) -> np.ndarray:
    """The held-out credit of both replications' training segments."""
    return np.concatenate([held_out_credit(system, own) for _, own, _ in _training_sets(classes)])


def held_out_credit(system: System, speech: Speech) -> np.ndarray:
    """The credit of each segment, from a fit to the sentences of the other folds."""
    trials = speech.trials
    fold, credit = np.empty(len(trials), int), np.empty(len(trials))
    for own in trials.by_class().values():
        fold[own] = folds(trials.take(own), FOLDS)
    for held in (fold == f for f in range(FOLDS)):
        scores = system.fit(speech.take(~held)).score(speech.take(held))
        credit[held] = decide(scores, trials.speaker[held]).credit
    return credit


def replications(classes: Sequence[Speech]) -> Iterator[tuple[Speech, Speech]]:
    """The training and the test speech of each, among its enrolled speakers."""
    for replication, training, enrolled in _training_sets(classes):
        yield training, speech_of_set(classes, REPLICATIONS[replication][1]).among(enrolled)


def _training_sets(classes: Sequence[Speech]) -> Iterator[tuple[int, Speech, np.ndarray]]:
    trials = classes[0].trials
    for replication in trials.replications:
        enrolled = trials.enrolled[replication - 1]
        training = speech_of_set(classes, REPLICATIONS[replication][0])
        yield replication, training.among(enrolled), enrolled
