"""The decisions of all model types, read back one class at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from phonovar.identification.decisions import Decisions
from phonovar.identification.model_file import load_decisions
from phonovar.identification.scores import duration_classes
from phonovar.identification.store import load_trials
from phonovar.identification.trials import Trials


@dataclass(frozen=True)
class ClassResult:
    bpc: str
    trials: Trials
    tests: Trials
    durations: np.ndarray  # the duration class of each test segment
    frames: np.ndarray  # and its frame count
    decisions: dict[str, Decisions]
    paths: dict[str, str]  # each type's model file

    @property
    def credits(self) -> np.ndarray:
        """(test segments, types)"""
        return np.column_stack([decisions.credit for decisions in self.decisions.values()])


def load_results(
    segments: Sequence[str], trained: Sequence[str], grid: dict[str, Any]
) -> Iterator[ClassResult]:
    """`trained` has a file for each of the grid's classes and, within a class, its models."""
    files = iter(trained)
    for bpc, path in zip(grid["classes"], segments, strict=True):
        trials, lengths = load_trials(path)
        paths = {model: next(files) for model in grid["models"]}
        decisions = {model: load_decisions(path) for model, path in paths.items()}
        tests, frames = trials.tests, lengths[trials.is_test]
        durations = duration_classes(tests, grid["threshold"])
        yield ClassResult(bpc, trials, tests, durations, frames, decisions, paths)
