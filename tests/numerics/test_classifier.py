from dataclasses import replace
from itertools import repeat

import numpy as np
import pytest

from phonovar.models.network import SMOOTHING, train_network


@pytest.fixture(scope="module")
def learnt():
    """Two speakers whom no straight line separates."""
    frames = np.random.default_rng(0).normal(size=(4000, 2)).astype(np.float32)
    speakers = (frames.prod(axis=1) > 0).astype(int)
    network = train_network(repeat((frames[:3000], speakers[:3000])), 2, steps=200)
    return network, frames[3000:], speakers[3000:]


def test_the_network_learns(learnt):
    network, frames, speakers = learnt
    assert (network.log_posteriors(frames).argmax(axis=1) == speakers).mean() > 0.9


def test_its_gradients_match_finite_differences(learnt):
    network, frames, speakers = learnt
    inputs, labels = frames.astype(float), np.eye(2)[speakers] * (1 - SMOOTHING) + SMOOTHING / 2

    def loss(name, step):
        moved = replace(network, **{name: getattr(network, name) + step})
        return -(moved.log_posteriors(inputs) * labels).sum(axis=1).mean()

    names = ("first", "first_bias", "second", "second_bias", "last", "last_bias")
    for name, gradient in zip(names, network.gradients(inputs, speakers), strict=True):
        step = 1e-7 * np.random.default_rng(1).normal(size=gradient.shape)
        assert (loss(name, step) - loss(name, -step)) / 2 == pytest.approx(
            (gradient * step).sum(), rel=0.01, abs=0
        )
