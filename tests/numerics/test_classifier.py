from dataclasses import replace

import numpy as np
import pytest

from phonovar.models.network import train_network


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
