"""A small neural network that names the speaker of one frame."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

HIDDEN = 128
EPOCHS = 8
LEAST_STEPS = 300
BATCH = 256
LEARNING_RATE = 4e-3
WARM_UP_STEPS = 50
# Each training frame has this much of another added, so that no detail is relied on too much.
NOISE = np.float32(0.1)
BLOCK = 8192


@dataclass(frozen=True)
class Network:
    """Two rectified layers. The input is a standardised frame and its broad phonetic class."""

    centre: np.ndarray
    scale: np.ndarray
    first: np.ndarray  # weights; the rows of the classes serve as the layer's bias
    second: np.ndarray
    second_bias: np.ndarray
    last: np.ndarray
    last_bias: np.ndarray

    def log_posteriors(self, frames: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """(frames, speakers)"""
        blocks = [slice(start, start + BLOCK) for start in range(0, max(len(frames), 1), BLOCK)]
        return np.concatenate([self.layers(self.inputs(frames[b], classes[b]))[-1] for b in blocks])

    def inputs(self, frames: np.ndarray, classes: np.ndarray) -> np.ndarray:
        inputs = np.zeros((len(frames), len(self.first)), np.float32)
        inputs[:, : len(self.centre)] = (frames.astype(np.float32) - self.centre) * self.scale
        inputs[np.arange(len(frames)), len(self.centre) + classes] = 1
        return inputs

    def layers(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        first = np.maximum(inputs @ self.first, 0)
        second = np.maximum(first @ self.second + self.second_bias, 0)
        return first, second, log_softmax(second @ self.last + self.last_bias)

    def gradients(self, inputs: np.ndarray, speakers: np.ndarray) -> list[np.ndarray]:
        """Of the mean cross-entropy, in the order of the weights."""
        first, second, log_posteriors = self.layers(inputs)
        at_last = np.exp(log_posteriors.clip(-30))
        at_last[np.arange(len(inputs)), speakers] -= 1
        at_last /= len(inputs)
        at_second = at_last @ self.last.T * (second > 0)
        at_first = at_second @ self.second.T * (first > 0)
        last = [second.T @ at_last, at_last.sum(axis=0)]
        return [inputs.T @ at_first, first.T @ at_second, at_second.sum(axis=0), *last]


def log_softmax(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def train_network(
    frames: np.ndarray, classes: np.ndarray, speakers: np.ndarray, shape: tuple[int, int]
) -> Network:
    """Adam from a seeded start. `shape` is the number of classes and of speakers."""
    random, dimensions = np.random.default_rng(0), frames.shape[1]
    sample = frames[:: len(frames) // 20_000 + 1].astype(np.float32)
    sizes = (dimensions + shape[0], HIDDEN, HIDDEN, shape[1])
    first, second, last = (
        random.standard_normal(size, np.float32) / size[0] ** 0.5 for size in pairwise(sizes)
    )
    weights = [first, second, np.zeros(HIDDEN, np.float32), last, np.zeros(shape[1], np.float32)]
    network = Network(sample.mean(axis=0), 1 / sample.std(axis=0).clip(1e-2), *weights)

    # Speakers are drawn equally often, so that talking more earns no higher prior.
    order, counts = np.argsort(speakers, kind="stable"), np.bincount(speakers)
    firsts, present = counts.cumsum() - counts, np.flatnonzero(counts)
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]
    steps = max(EPOCHS * len(frames) // BATCH, LEAST_STEPS)
    for step in range(steps):
        drawn = present[random.integers(len(present), size=BATCH)]
        batch = order[firsts[drawn] + random.integers(counts[drawn])]
        inputs = network.inputs(frames[batch], classes[batch])
        inputs[:, :dimensions] += NOISE * np.roll(inputs[:, :dimensions], 1, axis=0)
        rate = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        gradients = network.gradients(inputs, drawn)
        for weight, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
            gradient += 1e-12  # a unit that never fires would otherwise decay into denormals
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    return network
