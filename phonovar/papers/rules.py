"""How an interval becomes a verdict."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from phonovar.evaluation.intervals import Interval, simultaneous

HOLDS, FAILS, OPEN = "holds", "does not hold", "inconclusive"
# A difference in score smaller than this counts as none.
NEGLIGIBLE = 0.02


class Untestable(Exception):
    """A claim's precondition fails. The argument says which."""


class Outcome(NamedTuple):
    found: str
    verdict: str
    note: str = ""


# The claim, what the paper reports, and the function that judges it.
Claim = tuple[str, str, Callable[[], Outcome]]


def judge(claims: Iterable[Claim]) -> Iterator[dict[str, str]]:
    for claim, paper, test in claims:
        try:
            outcome = test()
        except Untestable as reason:
            outcome = Outcome("", OPEN, f"Not testable: {reason}.")
        yield {"claim": claim, "paper": paper, **outcome._asdict()}


def verdict(holds: object, fails: object) -> str:
    return HOLDS if holds else FAILS if fails else OPEN


def above_zero(differences: Interval) -> str:
    """All of the differences are positive; one that is clearly negative refutes that."""
    return verdict(np.all(differences.low > 0), np.any(differences.high < 0))


def no_effect(differences: Interval) -> str:
    small = (differences.low > -NEGLIGIBLE) & (differences.high < NEGLIGIBLE)
    large = (differences.low > NEGLIGIBLE) | (differences.high < -NEGLIGIBLE)
    return verdict(np.all(small), np.any(large))


def best(favoured: np.ndarray, rivals: np.ndarray) -> str:
    """One of the favoured columns of draws is ahead of every rival, or a rival of all of them."""
    leads = favoured[:, :, None] - rivals[:, None, :]
    _, low, high = (
        part.reshape(leads.shape[1:]) for part in simultaneous(leads.reshape(len(leads), -1))
    )
    return verdict((low > 0).all(axis=1).any(), (high < 0).all(axis=0).any())


def most(share: Interval, papers: float = 0.5) -> str:
    """Clearly a majority, and not clearly less than the paper's own proportion."""
    return verdict(share.low > 0.5 and share.high >= papers, share.high < papers)


def pairwise(draws: np.ndarray) -> np.ndarray:
    first, second = np.triu_indices(draws.shape[1], 1)
    return draws[:, first] - draws[:, second]


def worded(values: Interval, digits: int = 3) -> str:
    estimate, low, high = (f"{float(value):.{digits}f}" for value in values)
    return f"{estimate} ({low} to {high})".replace("-", "−")
