"""How an interval becomes a verdict."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from phonovar.evaluation.intervals import Interval, simultaneous

HOLDS, FAILS, OPEN = "holds", "does not hold", "inconclusive"
UNTESTABLE = "Not testable: "
# A difference in score smaller than this counts as none.
NEGLIGIBLE = 0.02


class Untestable(Exception):
    """A claim's precondition fails. The argument says which."""


class Outcome(NamedTuple):
    found: str
    verdict: str
    note: str = ""


# The claim, what the paper reports, the function that judges it, and the file with the evidence.
Claim = tuple[str, str, Callable[[], Outcome], str]


def judge(claims: Iterable[Claim]) -> Iterator[dict[str, str]]:
    for claim, paper, test, evidence in claims:
        try:
            outcome = test()
        except Untestable as reason:
            outcome = Outcome("", OPEN, f"{UNTESTABLE}{reason}.")
        yield {"claim": claim, "paper": paper, **outcome._asdict(), "evidence": evidence}


def verdict(holds: object, fails: object) -> str:
    return HOLDS if holds else FAILS if fails else OPEN


def above_zero(differences: Interval) -> str:
    """All of the differences are positive; one that is clearly negative refutes that."""
    return verdict(np.all(differences.low > 0), np.any(differences.high < 0))


def no_effect(differences: Interval) -> str:
    small = (differences.low > -NEGLIGIBLE) & (differences.high < NEGLIGIBLE)
    large = (differences.low > NEGLIGIBLE) | (differences.high < -NEGLIGIBLE)
    return verdict(np.all(small), np.any(large))


def best(favoured: np.ndarray, rivals: np.ndarray) -> tuple[str, Interval]:
    """One of the favoured columns of draws is ahead of every rival, or a rival of all of them.

    With the verdict comes the lead of the best favoured column over the best rival.
    """
    leads = favoured[:, :, None] - rivals[:, None, :]
    estimate, low, high = (
        part.reshape(leads.shape[1:]) for part in simultaneous(leads.reshape(len(leads), -1))
    )
    tops = favoured[0].argmax(), rivals[0].argmax()
    lead = Interval(estimate[tops], low[tops], high[tops])
    return verdict((low > 0).all(axis=1).any(), (high < 0).all(axis=0).any()), lead


def most(share: Interval, papers: float = 0.5) -> str:
    """Clearly a majority, and not clearly less than the paper's own proportion."""
    return verdict(share.low > 0.5 and share.high >= papers, share.high < papers)


def pairwise(draws: np.ndarray) -> np.ndarray:
    first, second = np.triu_indices(draws.shape[1], 1)
    return draws[:, first] - draws[:, second]


def one(values: Interval, place: int | np.integer) -> Interval:
    return Interval(*(part[place] for part in values))


def largest(differences: Interval) -> Interval:
    """The difference furthest from zero, taken in the direction that makes it positive."""
    estimate, low, high = own = one(differences, np.abs(differences.estimate).argmax())
    return own if estimate >= 0 else Interval(-estimate, -high, -low)


def worded(values: Interval, digits: int = 3) -> str:
    estimate, low, high = (f"{float(value):.{digits}f}" for value in values)
    return f"{estimate} ({low} to {high})".replace("-", "−")
