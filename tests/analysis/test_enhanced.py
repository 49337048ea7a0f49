from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from phonovar.identification.enhanced.calibration import Calibration
from phonovar.models.adaptation import adapt
from phonovar.models.network import train_network
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segments import Segments


@pytest.fixture(scope="module")
def learnt():
    """Two speakers whom no straight line separates."""
    frames = np.random.default_rng(0).normal(size=(4000, 2)).astype(np.float32)
    speakers, classes = (frames.prod(axis=1) > 0).astype(int), np.zeros(4000, int)
    return (
        train_network(frames[:3000], classes, speakers[:3000], (1, 2)),
        frames[3000:],
        speakers[3000:],
    )


def test_the_network_learns(learnt):
    network, frames, speakers = learnt
    decided = network.log_posteriors(frames, np.zeros(len(frames), int)).argmax(axis=1)
    assert (decided == speakers).mean() > 0.9


def test_its_gradients_match_finite_differences(learnt):
    network, frames, speakers = learnt
    inputs = network.inputs(frames, np.zeros(len(frames), int)).astype(float)

    def loss(name, step):
        moved = replace(network, **{name: getattr(network, name) + step})
        return -moved.layers(inputs)[-1][np.arange(len(inputs)), speakers].mean()

    names = ("first", "second", "second_bias", "last", "last_bias")
    for name, gradient in zip(names, network.gradients(inputs, speakers), strict=True):
        step = 1e-7 * np.random.default_rng(1).normal(size=gradient.shape)
        assert (loss(name, step) - loss(name, -step)) / 2 == pytest.approx(
            (gradient * step).sum(), rel=0.01, abs=0
        )


def test_calibration_recovers_planted_weights():
    random = np.random.default_rng(0)
    evidence, counts = random.normal(0, 6, (20000, 3, 2)), random.integers(1, 30, 20000)
    group = random.integers(2, size=20000)
    logits = evidence @ [0.8, 0.1] * (np.take([1, 0.5], group) * counts**-0.4)[:, None]
    truth = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    fitted = Calibration.fit(evidence, counts, truth, np.eye(2)[group])
    posteriors = softmax(fitted.logits(evidence, counts, group), axis=1)
    assert np.abs(posteriors - softmax(logits, axis=1)).max() < 0.05


def test_adaptation_weighs_a_speakers_frames_against_the_prior():
    random = np.random.default_rng(0)
    sets = [Segments.of([random.normal(mean, 1, (n, 3))]) for mean, n in ((5, 6), (0, 500))]
    everyone = Segments.join(sets)
    background = train(ModelType.parse("V1f"), [everyone])[0]
    few, _, none = adapt(background, [*sets, everyone.take(np.arange(0))])
    overall = everyone.frames.mean(axis=0)
    expected = (sets[0].frames.sum(axis=0) + 3 * overall) / (6 + 3)
    assert np.allclose(few.gaussians.means, expected, atol=1e-4)
    assert np.allclose(none.gaussians.covariances, np.cov(everyone.frames.T, ddof=0), atol=1e-4)
