"""The figures of verification, against llreval and against cases worked by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
from trial_tables import trials

from phonovar.evaluation.sounds import sound_ranking
from phonovar.evaluation.verification import cllr, equal_error_rate, error_rates, min_cllr


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # llreval's own
@given(st.integers(0, 1000), st.floats(0, 4), st.integers(5, 200))
def test_the_figures_agree_with_llreval(seed, gap, count):
    random = np.random.default_rng(seed)
    same, different = random.normal(gap, 2, count), random.normal(-1, 1, 3 * count)
    found = [measure(same, different) for measure in (equal_error_rate, cllr, min_cllr)]
    assert found == pytest.approx(tarnon_2_eer_cllr_mincllr(same, different), abs=1e-4)


@pytest.mark.parametrize(
    ("same", "different", "eer", "least"),
    [([0, 0], [0, 0, 0], 0.5, 1), ([1, 2], [-1, 0], 0, 0), ([-1, -2], [1, 2], 0.5, 1)],
)
def test_ties_and_extremes(same, different, eer, least):
    same, different = np.array(same, float), np.array(different, float)
    assert (equal_error_rate(same, different), min_cllr(same, different)) == (eer, least)


def test_error_rates_step_through_every_threshold():
    misses, alarms = error_rates(np.array([1.0, 3]), np.array([0.0, 2]))
    assert (misses.tolist(), alarms.tolist()) == ([0, 0, 0.5, 0.5, 1], [1, 0.5, 0.5, 0, 0])


def test_a_phone_with_three_tokens_does_not_lead():
    tests = trials(np.arange(603) % 3, sentence=np.arange(603) % 20)
    tests.phone[300:600], tests.phone[600:] = "M", "X"
    chances = np.select([tests.phone == "X", tests.phone == "M"], [1, 0.9], 0.7)
    credit = (np.random.default_rng(0).random(603) < chances).astype(float)
    phones = sound_ranking(tests, credit, 200, 0).query("level == 'phone'")
    assert phones.phone.tolist() == ["M", "N", "X"] and phones.score.iloc[2] == 1
    assert ((phones.low <= phones.score) & (phones.score <= phones.high + 1e-9)).all()


@pytest.mark.parametrize(("speakers", "wide"), [(4, False), (12, True)])
def test_enough_speakers_are_resampled_too(speakers, wide):
    """Every other speaker is always named and the rest never, so no sentence matters."""
    speaker = np.arange(200 * speakers) % speakers
    tests = trials(speaker, sentence=np.arange(len(speaker)) // speakers % 20)
    row = sound_ranking(tests, (speaker % 2).astype(float), 400, 0).iloc[0]
    assert row.score == 0.5 and (row.high - row.low > 0.4) == wide == ("speakers" in row.resampled)
