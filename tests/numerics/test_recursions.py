"""Densities against SciPy, and the recursions against a list of every path."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp
from scipy.stats import multivariate_normal

from phonovar.models import hmm
from phonovar.models.chain import Paths
from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.hmm import Hmm, forward_backward, relative, score
from phonovar.models.packing import Packing
from phonovar.models.topology import ModelType
from phonovar.segments import Segments

TYPES = ["V1", "V3", "V2f", "E2s2", "E3s1", "L2s21", "L3s121", "S3s111", "S4s2112"]
SEEDS = st.integers(0, 2**32 - 1)


def random_gaussians(random, count, dimensions, full):
    means = random.normal(0, 1, (count, dimensions))
    if not full:
        return Gaussians(means, random.uniform(0.5, 2, means.shape))
    roots = random.normal(0, 0.5, (count, dimensions, dimensions))
    return Gaussians(means, roots @ roots.mT + 0.5 * np.eye(dimensions))


def random_transitions(random, model_type):
    weights = model_type.allowed * random.uniform(0.1, 1, model_type.allowed.shape)
    weights[:-1] /= weights[:-1].sum(axis=1, keepdims=True)
    return weights


def random_model(random, model_type):
    weights = np.concatenate([random.dirichlet(np.full(n, 3)) for n in model_type.components])
    gaussians = random_gaussians(random, len(weights), 3, model_type.full)
    return Hmm(model_type, random_transitions(random, model_type), weights, gaussians)


def scipy_densities(gaussians, frames):
    pairs = zip(gaussians.means, gaussians.covariances, strict=True)
    return np.array([np.atleast_1d(multivariate_normal(*pair).logpdf(frames)) for pair in pairs])


def state_densities(model, frames):
    weighted = scipy_densities(model.gaussians, frames) + np.log(model.weights)[:, None]
    return np.array(
        [logsumexp(part, axis=0) for part in map(weighted.__getitem__, model.type.blocks)]
    )


def every_path(emissions, transitions):
    """Paths (count, frames + 2) from entry to exit, and the log probability of each."""
    states, frames = emissions.shape
    paths = np.array([(0, *p, states + 1) for p in product(range(1, states + 1), repeat=frames)])
    with np.errstate(divide="ignore"):
        moves = np.log(transitions[paths[:, :-1], paths[:, 1:]]).sum(axis=1)
    return paths, moves + emissions[paths[:, 1:-1] - 1, np.arange(frames)].sum(axis=1)


@given(SEEDS, st.integers(1, 8), st.booleans())
def test_densities_match_scipy(seed, dimensions, full):
    random = np.random.default_rng(seed)
    gaussians = random_gaussians(random, 3, dimensions, full)
    frames = random.normal(0, 3, (7, dimensions))
    found = gaussians.coefficients() @ expand(frames.T, full)
    assert_allclose(found, scipy_densities(gaussians, frames), rtol=1e-9)


@pytest.mark.parametrize("full", [False, True])
def test_estimates_are_weighted_means_and_covariances(full):
    random = np.random.default_rng(0)
    frames, weights = random.normal(2, 3, (40, 4)), random.uniform(0, 1, 40)
    found = Gaussians.estimate(weights[None] @ expand(frames.T, full).T, 4, full)
    covariance = np.cov(frames.T, aweights=weights, bias=True)
    assert_allclose(found.means[0], np.average(frames, axis=0, weights=weights))
    assert_allclose(found.covariances[0], covariance if full else covariance.diagonal())


@pytest.mark.parametrize("offset", [0, 300])
@pytest.mark.parametrize("name", TYPES)
def test_score_is_that_of_the_best_path(name, offset):
    """Far from the origin too, where single precision has few digits to spare."""
    random, model_type = np.random.default_rng(1), ModelType.parse(name)
    stack = Hmm.stack([random_model(random, model_type) for _ in range(3)])
    models = [stack.member(k, np.full(3, offset)) for k in range(3)]
    runs = [random.normal(offset, 1.5, (n, 3)).astype(np.float32) for n in (3, 1, 6, 2, 4, 3)]
    expected = [
        [every_path(state_densities(m, run), m.transitions)[1].max() for m in models]
        for run in runs
    ]
    assert_allclose(score(models, Segments.of(runs)), expected, atol=1e-3)


def test_scoring_in_blocks_changes_nothing(monkeypatch):
    random = np.random.default_rng(2)
    models = [random_model(random, ModelType.parse("L3s121")) for _ in range(2)]
    segments = Segments.of([random.normal(size=(n, 3)) for n in random.integers(1, 30, 300)])
    whole = score(models, segments)
    monkeypatch.setattr(hmm, "SCORING_BLOCK", 1)
    assert_allclose(score(models, segments), whole, rtol=1e-5)


@given(
    SEEDS,
    st.sampled_from(TYPES).map(ModelType.parse),
    st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=4), min_size=1, max_size=3),
)
def test_forward_backward_sums_over_all_paths(seed, model_type, spare_frames):
    random, states = np.random.default_rng(seed), model_type.states
    # The "frames" are the states' log densities themselves.
    runs = [
        [random.normal(-30, 3, (model_type.shortest + n, states)) for n in spare]
        for spare in spare_frames
    ]
    sets = [Segments.of(own) for own in runs]
    transitions = np.array([random_transitions(random, model_type) for _ in sets])
    packing = Packing.of(sets)
    relative(densities := packing.pack([own.frames for own in sets]))
    posteriors, counts = forward_backward(densities, transitions, packing)

    for k, own in enumerate(runs):
        moves, occupancy = np.zeros_like(transitions[k]), []
        for run in own:
            paths, logs = every_path(run.T, transitions[k])
            weights = np.exp(logs - logsumexp(logs))
            np.add.at(moves, (paths[:, :-1], paths[:, 1:]), weights[:, None])
            occupancy += [np.bincount(at - 1, weights, states) for at in paths.T[1:-1]]
        assert_allclose(counts[k], moves, atol=1e-4)
        assert_allclose(posteriors[k].T[packing.columns[k]], occupancy, atol=1e-4)
        assert not np.delete(posteriors[k], packing.columns[k], axis=1).any()


@given(SEEDS, st.integers(7, 14))
def test_rescaling_changes_no_posterior(seed, frames):
    random, model_type = np.random.default_rng(seed), ModelType.parse("E2s1")
    run, transitions = random.normal(0, 8, (frames, 2)), random_transitions(random, model_type)
    packing = Packing.of([Segments.of([run])])
    relative(densities := packing.pack([run]))
    paths, logs = every_path(run.T, transitions)
    expected = np.exp(logs - logsumexp(logs)) @ (paths[:, 1:-1] - 1)
    found = forward_backward(densities, transitions[None], packing)[0]
    assert_allclose(found[0, 1], expected, atol=1e-4)


def test_a_long_segment_that_fits_its_states_backwards_does_not_underflow():
    run = -300.0 * (1 - np.eye(3)[::-1].repeat(700, axis=0))
    packing = Packing.of([Segments.of([run])])
    relative(densities := packing.pack([run]))
    transitions = random_transitions(np.random.default_rng(0), ModelType.parse("L3s111"))
    posteriors, counts = forward_backward(densities, transitions[None], packing)
    assert_allclose(posteriors.sum(axis=1), 1, atol=1e-5)
    assert np.isfinite(counts).all()


@given(SEEDS, st.integers(2, 4), st.lists(st.integers(0, 3), min_size=1, max_size=5))
def test_chain_paths_are_the_best_from_the_first_or_second_state(seed, states, spare):
    random = np.random.default_rng(seed)
    runs = [random.normal(0, 5, (states - 1 + n, states)) for n in spare]
    transitions = (np.eye(states + 2) + np.eye(states + 2, k=1)) / 2
    transitions[0, :3] = 0, 0.5, 0.5
    candidates = [every_path(run.T, transitions) for run in runs]
    expected = np.concatenate([paths[logs.argmax(), 1:-1] - 1 for paths, logs in candidates])
    tokens = Segments.of(runs)
    paths = Paths(tokens.frames.T, tokens)
    moves = paths.best(np.eye(states))
    assert_array_equal(paths.states(moves), expected)
    assert_array_equal(paths.moves(expected, states), moves)


@given(SEEDS, st.integers(2, 5), st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_sums_follow_any_first_guess_even_one_that_skips_states(seed, count, lengths):
    random = np.random.default_rng(seed)
    tokens = Segments.of([random.normal(size=(n, 3)) for n in lengths])
    states = np.concatenate([np.sort(random.integers(count, size=n)) for n in lengths])
    paths = Paths(tokens.frames.T, tokens)
    expected = [tokens.frames[states <= j].sum(axis=0) for j in range(count - 1)]
    assert_allclose(paths.sums_before(paths.moves(states, count)), expected, atol=1e-9)
