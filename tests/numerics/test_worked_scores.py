"""Decisions and scores on an example small enough to work out on paper."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from trial_tables import trials

from phonovar.evaluation.decisions import NO_MODEL, TIE, decide
from phonovar.evaluation.results import Results
from phonovar.evaluation.score_rows import score_rows
from phonovar.evaluation.scores import duration_classes

SPEAKER = np.array([0, 0, 0, 1, 1, 2])
with np.errstate(divide="ignore"):
    LOG_LIKELIHOODS = -5000 + np.log(
        [
            [8, 1, 1],  # right
            [6, 3, 1],  # right
            [2, 7, 1],  # wrong
            [4, 4, 2],  # a tie of two, with the true speaker
            [0, 0, 0],  # too short for the topology: a tie of all
            [4, 4, 2],  # a tie of two, without the true speaker
        ]
    )


def row_of(duration, log_likelihoods=LOG_LIKELIHOODS):
    results = Results.of(trials(SPEAKER), {"V1": log_likelihoods}, 1)
    classes = np.array(["LONG", "MED", "MED", "MED", "MED", "LONG"])
    [row] = score_rows(replace(results, durations=classes), duration)
    return row


def test_decisions_share_the_credit_in_a_tie():
    decisions = decide(LOG_LIKELIHOODS, SPEAKER)
    assert decisions.decided.tolist() == [0, 0, 1, TIE, TIE, TIE]
    assert decisions.covered.tolist() == [True, True, True, True, False, True]
    assert_allclose(decisions.credit, [1, 1, 0, 1 / 2, 1 / 3, 0])
    assert_allclose(decisions.posterior, [0.8, 0.6, 0.7, 0.4, 1 / 3, 0.4])


def test_each_speaker_counts_equally():
    row = row_of("ALL")
    score = (2 / 3 + (1 / 2 + 1 / 3) / 2 + 0) / 3
    assert row["score"] == pytest.approx(score)
    assert row["reliability"] == pytest.approx(score - (0.7 + (0.4 + 1 / 3) / 2 + 0.4) / 3)
    assert (row["segments"], row["coverage"], row["chance"]) == pytest.approx((6, 5 / 6, 1 / 3))


def test_a_speaker_without_such_segments_does_not_count():
    row = row_of("LONG")
    assert (row["segments"], row["score"], row["reliability"]) == pytest.approx((2, 0.5, -0.1))


def test_a_row_without_a_score_says_why():
    untrained = np.full((6, 3), np.nan)
    assert (decide(untrained, SPEAKER).decided == NO_MODEL).all()
    empty, failed = row_of("SHORT"), row_of("ALL", untrained)
    assert (empty["note"], failed["note"]) == ("no test segments", "too little training data")
    assert "score" not in empty | failed


def test_a_speaker_without_a_model_has_no_part_in_a_tie():
    decisions = decide(np.array([[-np.inf, -np.inf, np.nan]]), np.array([0]))
    assert (decisions.credit[0], decisions.posterior[0]) == (0.5, 0.5)


def test_duration_classes_are_by_standardised_logarithm_within_each_replication():
    # Doublings have z = 0, ±0.71 and ±1.41; on a linear scale none would be SHORT.
    seconds = 0.02 * 2.0 ** np.arange(5)
    tests = trials([0] * 10, [*seconds, *10 * seconds], sets=[2] * 5 + [4] * 5)
    assert duration_classes(tests, 1).tolist() == ["SHORT", "MED", "MED", "MED", "LONG"] * 2


def test_equal_durations_are_all_medium():
    assert duration_classes(trials([0, 1, 2], [0.07] * 3), 1).tolist() == ["MED"] * 3
