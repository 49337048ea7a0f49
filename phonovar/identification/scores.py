"""Score, reliability and coverage, by duration class."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from phonovar.identification.decisions import Decisions
from phonovar.identification.trials import Trials
from phonovar.segments import REPLICATIONS

DURATIONS = ("ALL", "SHORT", "MED", "LONG")


def duration_limits(seconds: np.ndarray, threshold: float) -> tuple[float, float]:
    """The durations whose logarithms lie `threshold` standard deviations from the mean."""
    if len(seconds) < 2 or np.ptp(seconds) == 0:
        return 0, np.inf
    logs = np.log(seconds)
    lower, upper = np.exp(logs.mean() + threshold * logs.std() * np.array([-1, 1]))
    return float(lower), float(upper)


def duration_spans(lower: float, upper: float) -> dict[str, tuple[float, float]]:
    """The seconds from and to which each duration class runs."""
    return {"SHORT": (0, lower), "MED": (lower, upper), "LONG": (upper, np.inf)}


def duration_classes(trials: Trials, threshold: float, basis: Trials | None = None) -> np.ndarray:
    """SHORT, MED or LONG for each segment, by the limits of its replication in `basis`."""
    basis = trials if basis is None else basis
    limits = [
        duration_limits(basis.seconds[basis.replication == r], threshold) for r in REPLICATIONS
    ]
    lower, upper = np.array(limits)[trials.replication - 1].T
    return np.select([trials.seconds < lower, trials.seconds > upper], ["SHORT", "LONG"], "MED")


def members(classes: np.ndarray, duration: str) -> np.ndarray:
    return (classes == duration) | (duration == "ALL")


def by_speaker(values: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """The mean of each speaker who has any value."""
    counts = np.bincount(speaker)
    return np.bincount(speaker, values)[counts > 0] / counts[counts > 0]


def balanced(values: np.ndarray, speaker: np.ndarray) -> float:
    """The mean in which each speaker counts equally; NaN if there is nothing."""
    return float(by_speaker(values, speaker).mean()) if len(values) else np.nan


def score_rows(
    tests: Trials, classes: np.ndarray, duration: str, decisions: Decisions
) -> Iterator[dict[str, Any]]:
    """A row for each replication. One with no score says why."""
    for replication in tests.replications:
        chosen = members(classes, duration) & (tests.replication == replication)
        speaker = tests.speaker[chosen]
        row = {
            "replication": replication,
            "duration": duration,
            "segments": len(speaker),
            "chance": 1 / int(tests.enrolled[replication - 1].sum()),
        }
        score = balanced(decisions.credit[chosen], speaker)
        if np.isnan(score):
            yield row | {"note": "too little training data" if len(speaker) else "no test segments"}
        else:
            reliability = score - balanced(decisions.posterior[chosen], speaker)
            coverage = decisions.covered[chosen].mean()
            yield row | {
                "coverage": coverage,
                "score": score,
                "reliability": reliability,
                "note": "",
            }
