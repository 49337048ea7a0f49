"""Runs of one speaker's consecutive segments that make up a given amount of speech."""

from dataclasses import dataclass

import numpy as np

from phonovar.evaluation.trials import Trials
from phonovar.segments import ranges

AMOUNTS = (0.05, 0.1, 0.2, 0.35, 0.5, 1, 2)  # seconds
TOLERANCE = 0.25


@dataclass(frozen=True)
class Runs:
    members: np.ndarray  # the segments of all runs, end to end
    sizes: np.ndarray

    @property
    def firsts(self) -> np.ndarray:
        return self.members[self.starts]

    @property
    def starts(self) -> np.ndarray:
        return self.sizes.cumsum() - self.sizes


def find_runs(trials: Trials, seconds: float) -> Runs:
    """Runs that share no segment and come within a quarter of the amount. Pauses do not count."""
    order = np.lexsort((trials.start, trials.sentence, trials.speaker, trials.set))
    group = (trials.set.astype(np.int64) * len(trials.speakers) + trials.speaker)[order]
    elapsed = np.concatenate([[0], trials.seconds[order].cumsum()])
    starts, wanted = np.arange(len(order)), elapsed[:-1] + seconds
    ends = elapsed.searchsorted(wanted).clip(max=len(order))
    ends -= (wanted - elapsed[ends - 1] < elapsed[ends] - wanted) & (ends > starts + 1)
    fits = (np.abs(elapsed[ends] - wanted) <= TOLERANCE * seconds) & (group[ends - 1] == group)
    taken, i = [], 0
    while i < len(order):
        if fits[i]:
            taken.append(i)
        i = ends[i] if fits[i] else i + 1
    sizes = (ends - starts)[taken]
    return Runs(order[ranges(starts[taken], sizes)], sizes)


def run_sums(values: np.ndarray, runs: Runs) -> np.ndarray:
    return np.add.reduceat(values[runs.members], runs.starts)
