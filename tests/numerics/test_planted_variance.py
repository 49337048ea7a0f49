"""The variance study on tokens whose states and variances are known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from statsmodels.stats import multivariate

from phonovar import limits
from phonovar.models.chain import Chain
from phonovar.segments import Segments
from phonovar.variance.cells import analyse_cell, sensitivity
from phonovar.variance.growth import first_segmentation, fixed, grow, hotelling
from phonovar.variance.separation import repetition_percent, within_variance


def plateaus(count, noise=1.0, tokens=32, frames=(5, 10), dimensions=12):
    """Tokens that step through the same levels at their own pace, and each frame's level."""
    random = np.random.default_rng(0)
    levels = random.normal(0, 2, (count, dimensions))
    states = [np.repeat(np.arange(count), random.integers(*frames, count)) for _ in range(tokens)]
    runs = [levels[own] + random.normal(0, noise, (len(own), dimensions)) for own in states]
    return Segments.of(runs), np.concatenate(states)


def textbook_viterbi(densities):
    count, moved = densities.shape[1], []
    best = np.where(np.arange(count) < 2, densities[0], -np.inf)
    for row in densities[1:]:
        arriving = np.append(-np.inf, best[:-1])
        moved.append(arriving > best)
        best = np.maximum(arriving, best) + row
    path = [count - 1]
    for step in reversed(moved):
        path.append(path[-1] - int(step[path[-1]]))
    return path[::-1]


@pytest.mark.parametrize("settings", [{"alpha": 1e-5}, {"alpha": 0.5}, {"states": 3}])
def test_growth_that_is_carried_on_gives_what_each_alpha_would(settings):
    tokens, _ = plateaus(6, noise=4, tokens=12, dimensions=3)
    usual = {"alpha": 0.01, "states": None, "first_segmentation": "distance"}
    rows = sensitivity(analyse_cell(tokens, usual | settings), tokens, "distance")["sensitivity"]
    assert [row["states"] for row in rows] == [grow(tokens, row["alpha"]).count for row in rows]
    assert rows[0]["states"] < rows[-1]["states"]


def test_hotelling_matches_statsmodels():
    tokens, _ = plateaus(2, tokens=20, dimensions=3)
    fit = Chain(tokens).fit(first_segmentation(tokens, 5), 5)
    groups = [tokens.frames[fit.states == state] for state in range(5)]
    expected = [multivariate.test_mvmean_2indep(*groups[j : j + 2]).pvalue for j in range(4)]
    assert min(expected) > 0
    assert_allclose(hotelling(fit), expected, rtol=1e-6)


def test_first_segmentation_keeps_the_overshoot():
    # The distances travelled are 0, 5, 6, 7, 9 and 12, so the boundaries are at 4 and 8.
    token = Segments.of([np.array([[0.0], [5], [4], [5], [7], [10]])])
    assert first_segmentation(token, 3).tolist() == [0, 1, 1, 1, 2, 2]
    assert first_segmentation(token, 3, "uniform").tolist() == [0, 0, 1, 1, 2, 2]


def test_the_right_number_of_states_finds_the_planted_ones():
    tokens, states = plateaus(5)
    found = fixed(tokens, 5).states
    assert (found == states).mean() > 0.99
    assert within_variance(tokens.frames, found).mean() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("count", "noise"), [(3, 2), (4, 0.5), (6, 1), (10, 2), (12, 1)])
def test_growth_recovers_the_planted_share(count, noise):
    """Not on all data: see the local optimum in the test below."""
    tokens, _ = plateaus(count, noise)
    growth = grow(tokens)
    planted = 100 * noise**2 / tokens.frames.var(axis=0).mean()
    assert growth.count >= count
    assert repetition_percent(tokens.frames, growth.states) == pytest.approx(planted, abs=5)


@pytest.mark.parametrize("count", range(2, 8))
def test_fits_are_those_of_textbook_segmental_k_means(count):
    """With five states both end with states across the steps, and a share 7 points too high."""
    tokens, _ = plateaus(3, 0.5)
    states, previous = first_segmentation(tokens, count), None
    while not np.array_equal(states, previous):
        groups = [tokens.frames[states == state] for state in range(count)]
        normals = [multivariate_normal(g.mean(axis=0), np.cov(g.T, bias=True)) for g in groups]
        densities = np.column_stack([normal.logpdf(tokens.frames) for normal in normals])
        paths = map(textbook_viterbi, np.split(densities, tokens.starts[1:]))
        previous, states = states, np.concatenate(list(paths))
    assert (fixed(tokens, count).states == states).all()


@given(st.lists(st.integers(0, 6), min_size=2, max_size=50).map(np.array))
def test_global_variance_is_repetition_plus_phonetic(states):
    frames = np.random.default_rng(0).normal(states[:, None], 1, (len(states), 3))
    phonetic = np.var([frames[states == state].mean(axis=0) for state in states], axis=0)
    assert_allclose(within_variance(frames, states) + phonetic, frames.var(axis=0))


def test_growth_keeps_the_model_before_the_first_that_fails_the_test():
    tokens, _ = plateaus(3, dimensions=2)
    growth, chain = grow(tokens), Chain(tokens)
    fits = [chain.fit(first_segmentation(tokens, n), n) for n in range(2, growth.count + 2)]
    assert growth.stop_reason == "hotelling"
    assert [hotelling(fit).max() > 0.01 for fit in fits] == [False] * (growth.count - 1) + [True]
    assert (growth.states == fits[-2].states).all()


def test_growth_stops_on_too_few_frames():
    growth = grow(plateaus(2, tokens=3, frames=(4, 5))[0])
    assert (growth.count, growth.stop_reason) == (1, "too_few_frames")


def test_growth_stops_on_a_singular_covariance():
    tokens, _ = plateaus(3)
    tokens.frames[:, 1] = 2 * tokens.frames[:, 0]
    growth = grow(tokens)
    assert (growth.count, growth.stop_reason) == (1, "singular")


def test_growth_stops_on_a_token_too_short():
    tokens, _ = plateaus(8)
    growth = grow(Segments.join([tokens, Segments.of([tokens.frames[:3]])]))
    assert (growth.count, growth.stop_reason) == (4, "token_too_short")


def test_growth_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "GROWN_STATES", 3)
    growth = grow(plateaus(8)[0])
    assert (growth.count, growth.stop_reason) == (3, "state_limit")


def test_a_cell_that_cannot_be_modelled_has_a_reason_and_no_figures():
    settings = {"alpha": 0.01, "states": None, "first_segmentation": "distance"}
    few = analyse_cell(plateaus(3, tokens=2)[0], settings)
    flat = analyse_cell(Segments.of([np.ones((20, 12))] * 8), settings)
    assert (few["stop_reason"], flat["stop_reason"]) == ("too_few_tokens", "singular")
    assert not {"states", "repetition_variance"} & {*few, *flat}
