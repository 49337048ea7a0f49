"""A small neural network that names the speaker of one frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from phonovar.progress import progress

HIDDEN = 256
BATCH = 512
LEARNING_RATE = 5e-3
WARM_UP_STEPS = 50
DECAY = 0.2
# So much of each frame's label is spread over all speakers, so that no frame is ever too sure.
SMOOTHING = 0.2


@dataclass(frozen=True)
class Network:
    """Two layers of squared rectifiers, on a standardised frame."""

    centre: np.ndarray
    scale: np.ndarray
    first: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    last: np.ndarray
    last_bias: np.ndarray

    def log_posteriors(self, frames: np.ndarray) -> np.ndarray:
        """(frames, speakers)"""
        return self._layers(frames)[-1]

    def gradients(self, frames: np.ndarray, speakers: np.ndarray) -> list[np.ndarray]:
        """Of the mean cross-entropy with smoothed labels, in the order of the weights."""
        inputs, first, first_out, second, second_out, log_posteriors = self._layers(frames)
        at_last = np.exp(log_posteriors.clip(-30)) - SMOOTHING / len(self.last_bias)
        at_last[np.arange(len(inputs)), speakers] -= 1 - SMOOTHING
        at_last /= len(inputs)
        at_second = at_last @ (2 * self.last.T)
        at_second *= second
        at_first = at_second @ (2 * self.second.T)
        at_first *= first
        ones = np.ones(len(inputs), inputs.dtype)
        layers = (inputs, at_first), (first_out, at_second), (second_out, at_last)
        return [own for given, at in layers for own in (given.T @ at, ones @ at)]

    def _layers(self, frames: np.ndarray) -> list[np.ndarray]:
        """The input, each hidden layer before and after squaring, and the log posteriors."""
        flow = [(frames - self.centre) * self.scale]
        for weights, bias in ((self.first, self.first_bias), (self.second, self.second_bias)):
            hidden = flow[-1] @ weights
            hidden += bias
            flow += [np.maximum(hidden, np.zeros_like(bias), out=hidden), np.square(hidden)]
        scores = flow[-1] @ self.last + self.last_bias
        scores -= scores.max(axis=1, keepdims=True)
        return [*flow, scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))]


def train_network(
    examples: Iterator[tuple[np.ndarray, np.ndarray]], speakers: int, steps: int
) -> Network:
    """Adam from a seeded start. `examples` gives frames and their speakers, many at a time."""
    random, (sample, owners) = np.random.default_rng(0), next(examples)
    weights = []
    for size in pairwise((sample.shape[1], HIDDEN, HIDDEN, speakers)):
        start = random.standard_normal(size, np.float32) / (3 * size[0]) ** 0.5
        weights += [start, np.zeros(size[1], np.float32)]
    network = Network(sample.mean(axis=0), 1 / sample.std(axis=0).clip(1e-2), *weights)
    batches = (
        (frames[batch], truth[batch])
        for frames, truth in chain([(sample, owners)], examples)
        for batch in np.array_split(random.permutation(len(frames)), -(-len(frames) // BATCH))
    )
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]
    for step, batch in zip(progress(range(steps), "Learning"), batches, strict=False):
        rate = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        gradients = network.gradients(*batch)
        for weight, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
            gradient += 1e-12  # a unit that never fires would otherwise decay into denormals
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * weight)
    return network
