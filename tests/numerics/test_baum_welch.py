from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from phonovar.models.gaussian import expand
from phonovar.models.hmm import score
from phonovar.models.topology import ModelType
from phonovar.models.training import baum_welch, train
from phonovar.segments import Segments

TYPES = ["V1", "V1f", "V8", "V2f", "E2s3", "E4s1", "L3s321", "L4s1111", "S3s222", "S5s22122"]
LEVELS = np.array([[-4, 0, 1], [0, 3, -2], [4, -1, 2]])


def three_steps(seed, count):
    """Segments that stay at each of three levels for four frames on average, in unit noise."""
    random = np.random.default_rng(seed)
    runs = [np.repeat(LEVELS, random.geometric(0.25, 3), axis=0) for _ in range(count)]
    return Segments.of([(run + random.normal(size=run.shape)).astype(np.float32) for run in runs])


def forward(model, segments):
    """The log-likelihood, by the textbook's recursion."""
    densities = np.exp(model.gaussians.coefficients() @ expand(segments.frames.T, model.type.full))
    states, total = (model.type.members * model.weights) @ densities, 0
    for run in np.split(states.T, segments.starts[1:]):
        alpha = model.transitions[0]
        for frame in run:
            alpha = alpha[1:-1] * frame @ model.transitions[1:-1]
        total += np.log(alpha[-1])
    return total


@pytest.mark.parametrize("name", TYPES)
def test_likelihood_never_falls(name):
    model_type = ModelType.parse(name)
    sets = [s.take(s.lengths >= model_type.shortest) for s in map(three_steps, (0, 1), (60, 25))]
    stacks = islice(baum_welch(model_type, sets), 14)
    history = np.array([[forward(s.member(k), sets[k]) for k in (0, 1)] for s in stacks])
    assert np.diff(history, axis=0).min() > -0.01  # single precision, on totals of thousands
    assert sum(model_type.components) == 1 or (history[-1] > history[0] + 1).all()


def test_a_planted_model_is_recovered():
    [model] = train(ModelType.parse("L3s111"), [three_steps(0, 500)])
    assert_allclose(model.gaussians.means, LEVELS, atol=0.1)
    assert_allclose(model.gaussians.covariances, 1, atol=0.12)
    assert_allclose(model.transitions.diagonal()[1:-1], 0.75, atol=0.03)
    assert_allclose(model.transitions[:-1].sum(axis=1), 1)


@pytest.mark.parametrize("name", ["V4", "E2s3", "S3s222"])
def test_a_model_does_not_depend_on_those_trained_beside_it(name):
    model_type, own = ModelType.parse(name), three_steps(0, 40)
    [alone] = train(model_type, [own])
    _, beside, none = train(model_type, [three_steps(1, 90), own, own.take(own.lengths < 0)])
    assert none is None
    assert_allclose(beside.gaussians.means, alone.gaussians.means, atol=1e-3)
    assert_allclose(beside.transitions, alone.transitions, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "lengths"), [("V1", [1]), ("V1f", [3]), ("V32", [9] * 5), ("L4s1111", [3] * 100)]
)
def test_too_little_data_gives_no_model(name, lengths):
    frames = np.random.default_rng(0).normal(size=(sum(lengths), 3)).astype(np.float32)
    assert train(ModelType.parse(name), [Segments(frames, np.array(lengths))]) == [None]


@pytest.mark.parametrize("name", TYPES)
@given(
    lengths=st.lists(st.integers(1, 25), min_size=3, max_size=12),
    kind=st.sampled_from(["noise", "constant", "two values", "one direction", "outlier"]),
)
def test_scant_or_degenerate_data_gives_no_model_or_finite_scores(name, lengths, kind):
    noise = np.random.default_rng(0).normal(size=(sum(lengths), 3)).astype(np.float32)
    frames = {
        "noise": noise,
        "constant": np.full_like(noise, 7),
        "two values": np.sign(noise[:, [0, 0, 0]]),
        "one direction": 20 * noise[:, [0, 0, 0]],
        "outlier": np.vstack([noise[:1] + 1000, noise[1:]]),
    }[kind]
    model_type, segments = ModelType.parse(name), Segments(frames, np.array(lengths))
    [model] = train(model_type, [segments], passes=4)
    possible = segments.lengths >= model_type.shortest
    if model is None:
        assert segments.lengths[possible].sum() < 50
    else:
        scores = score([model], segments)[:, 0]
        assert np.isfinite(scores[possible]).all()
        assert np.isneginf(scores[~possible]).all()
