"""The values of best.csv, comparison.csv, evidence.csv and choices.csv, on worked examples."""

import numpy as np
import pytest
from scipy import stats
from trial_tables import trials

from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.comparison import comparison_table, evidence_table
from phonovar.evaluation.results import Results
from phonovar.evaluation.uncertainty import best_table, interval_table, score_draws
from phonovar.identification.proposal import PER_CLASS, PROPOSAL, SINGLE, propose

# For each of two classes and two speakers, ten segments: two SHORT, six MED and two LONG.
# Their logarithms lie 1.58 standard deviations from the mean, or on it.
SECONDS = np.tile([0.05] * 2 + [0.1] * 6 + [0.2] * 2, 4)
PLACE, SPEAKER, BPC = (
    np.tile(np.arange(10), 4),
    np.tile(np.repeat([0, 1], 10), 2),
    np.repeat([0, 1], 20),
)
LIMITS = 0.1 * 2 ** (0.4**0.5 * np.array([-1, 1]))


def segments(number):
    return trials(SPEAKER, SECONDS, PLACE, number, BPC, ("FR", "VO"))


def scores(right, lead=1.0):
    """The true speaker leads where `right`, and trails elsewhere."""
    return np.eye(2)[SPEAKER] * np.where(right, lead, -1.0)[:, None]


# Type a is right on all but LONG fricatives. Type b is right on LONG segments and on MED vowels.
RIGHT = {
    "a": (PLACE < 8) | (BPC == 1) & (PLACE >= 8),
    "b": (PLACE >= 8) | (BPC == 1) & (PLACE >= 2),
}


def test_best_has_each_classs_best_type_with_its_limits_and_reliability():
    right = {"a": (PLACE < 8), "b": RIGHT["b"] | (BPC == 1) & (PLACE == 1)}
    results = Results.of(segments(2), {name: scores(own) for name, own in right.items()}, 1)
    best = best_table(results, interval_table(score_draws(results, 200, 0)), 1)
    best = best.set_index(["bpc", "duration"])
    assert list(best.model["FR"]) == ["a", "a", "a", "b"]
    assert list(best.model["VO"]) == ["b", "a", "a", "b"]
    assert list(best.score[:, "ALL"]) == [0.8, 0.9]
    assert best.reliability["FR", "ALL"] == pytest.approx(0.8 - np.e / (1 + np.e), abs=1e-6)
    assert list(best.loc[("VO", "MED"), ["from_seconds", "to_seconds"]]) == pytest.approx(
        LIMITS, abs=1e-6
    )


def test_comparison_has_errors_and_paired_gains():
    tests = segments(2)
    results = Results.of(tests, {name: scores(own) for name, own in RIGHT.items()}, 1)
    table = comparison_table(results, Bootstrap(tests, 2000, 0)).set_index(["system", "bpc"])
    assert list(table.error["a"]) == [0.2, 0, 0.1] and list(table.error["b"]) == [0.8, 0.2, 0.5]
    assert list(table.gain["a"]) == [0, 0, 0] and list(table.gain["b"]) == [-0.6, -0.2, -0.4]
    # Two of ten sentences are wrong. The binomial's 97.5% point, widened as Student's interval is:
    reach = (stats.binom.ppf(0.975, 10, 0.2) / 10 - 0.2) * stats.t.ppf(0.975, 9) / 1.96 / 0.9**0.5
    assert [table.low["a", "FR"], table.high["a", "FR"]] == pytest.approx(
        [0, 0.2 + reach], abs=0.01
    )


def test_evidence_adds_up_over_consecutive_segments():
    # Every fourth segment is wrong, by less than its neighbours are right.
    tests = trials(np.repeat([0, 1], 40), 0.05, np.tile(np.arange(40) // 8, 2))
    lead = np.tile([2.0, 2, 2, -3], 20)
    systems = [("a", np.eye(2)[tests.speaker] * lead[:, None])]
    table = evidence_table(tests, systems, Bootstrap(tests, 200, 0)).set_index("seconds")
    assert list(table.trials[[0.05, 0.1, 0.2, 2]]) == [80, 40, 20, 2]
    assert list(table.score[[0.05, 0.1, 0.2, 2]]) == [0.75, 0.5, 1, 1]


def test_the_proposal_chooses_on_held_out_credit_and_applies_its_choices():
    both = type(segments(1)).join([segments(1), segments(2)])
    credits = {"a": (PLACE < 8) * 1.0, "b": (RIGHT["b"] | (BPC == 1) & (PLACE == 1)) * 1.0}
    marks = {"a": np.full((40, 2), 1.0), "b": np.full((40, 2), 2.0)}
    choices, systems = propose(both, credits, marks.__getitem__, 1)
    chosen = choices.groupby("system").model.sum()
    assert dict(chosen) == {SINGLE: "aaaaaa", PER_CLASS: "aaabbb", PROPOSAL: "aabaab"}
    assert list(choices.query("system == @SINGLE").held_out_score) == [0.8] * 6
    assert list(choices.query("system == @PER_CLASS").held_out_score) == [0.8] * 3 + [0.9] * 3
    assert list(choices.to_seconds[:2]) == pytest.approx(LIMITS, abs=1e-6)
    assert list(systems[PROPOSAL][:, 0]) == list(1.0 + (PLACE >= 8))
    assert list(systems[PER_CLASS][:, 0]) == list(1.0 + BPC)
