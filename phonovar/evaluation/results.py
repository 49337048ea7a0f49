"""The one form of results: each system's scores and decisions on the same test segments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phonovar.evaluation.decisions import Decisions, decide
from phonovar.evaluation.scores import duration_classes
from phonovar.evaluation.trials import Trials
from phonovar.formats import arrays


@dataclass(frozen=True)
class Results:
    tests: Trials
    durations: np.ndarray  # the duration class of each segment
    systems: list[str]
    decisions: Decisions  # each array is (segments, systems)

    @classmethod
    def of(cls, tests: Trials, scores: Mapping[str, np.ndarray], threshold: float) -> "Results":
        """From each system's log scores (segments, speakers)."""
        decisions = Decisions.stack([decide(own, tests.speaker) for own in scores.values()])
        return cls(tests, duration_classes(tests, threshold), list(scores), decisions)

    @classmethod
    def load(
        cls, tests: Trials, paths: Sequence[str], systems: list[str], threshold: float = 1.0
    ) -> "Results":
        """From each system's file of scores."""
        decisions = Decisions.stack([arrays.load(path, Decisions) for path in paths])
        return cls(tests, duration_classes(tests, threshold), systems, decisions)

    def take(self, chosen: np.ndarray) -> "Results":
        decisions = Decisions(*(values[chosen] for values in vars(self.decisions).values()))
        return Results(self.tests.take(chosen), self.durations[chosen], self.systems, decisions)

    @cached_property
    def by_class(self) -> dict[str, "Results"]:
        return {bpc: self.take(own) for bpc, own in self.tests.by_class().items()}

    def of_duration(self, duration: str) -> "Results":
        return self if duration == "ALL" else self.take(self.durations == duration)

    def by_replication(self) -> Iterator[tuple[int, "Results"]]:
        return ((r, self.take(self.tests.replication == r)) for r in self.tests.replications)


def save_scores(path: str, scores: np.ndarray, tests: Trials) -> None:
    """With their decisions, which is all that most readers need."""
    arrays.save(path, decide(scores, tests.speaker), scores=scores)


def load_scores(path: str) -> np.ndarray:
    return arrays.load_array(path, "scores")
