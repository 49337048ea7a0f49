"""A small time-delay network that turns spectra into a voice's coordinates."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from phonovar.formats import arrays
from phonovar.segments import Segments, ranges

PATH = Path(__file__).with_suffix(".npz")
# The neighbours that each layer sees. After the first, every other frame is kept.
CONTEXTS = ((-2, -1, 0, 1, 2), (-1, 0, 1), (-2, 0, 2), (0,))
# Weight decay has left many units of the residual layers with weights this short. Leaving them
# out changes nothing but rounding, on real and synthetic speech in every condition.
DEAD = 0.01


def shapes_and_levels(spectra: np.ndarray, band: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Log spectra (..., bands) less each frame's level and zero outside `band`, and that level."""
    levels = (spectra * band).sum(axis=-1, keepdims=True) / band.sum(axis=-1, keepdims=True)
    return (spectra - levels) * band / 2, levels / 2


@dataclass(frozen=True)
class Network:
    layers: list[np.ndarray]  # each (inputs + 1, outputs), with the bias last

    def save(self, path: Path) -> None:
        arrays.save(path, **{f"layer{i}": w.astype(np.float16) for i, w in enumerate(self.layers)})

    def hidden(self, spectra: Segments, band: np.ndarray) -> Segments:
        """The last hidden layer at every other frame, from its own segment alone."""
        shapes, levels = shapes_and_levels(spectra.frames, band)
        means = spectra.sums(levels) / spectra.lengths[:, None].astype(np.float32)
        levels -= means[spectra.owners]
        flow = Segments(np.hstack([shapes, levels]), spectra.lengths)
        for depth, (context, (layer, units)) in enumerate(zip(CONTEXTS, self._live, strict=True)):
            step = 1 if depth else 2
            inputs = neighbours(flow, context, step) if any(context) else flow.frames
            outputs = inputs @ layer[:-1]
            outputs += layer[-1]
            outputs.clip(0, np.inf, out=outputs)
            if units is not None:
                outputs = outputs.take(units, axis=1, mode="clip")
                outputs += flow.frames
            flow = Segments(outputs, -(-flow.lengths // step))
        return flow

    @cached_property
    def _live(self) -> list[tuple[np.ndarray, np.ndarray | None]]:
        """Each hidden layer. A residual one has a single column of zeros for its dead units, and
        comes with each unit's column."""
        layers: list[tuple[np.ndarray, np.ndarray | None]] = [(self.layers[0], None)]
        for before, layer in pairwise(self.layers[:-1]):
            if layer.shape[1] == before.shape[1]:
                live = (np.linalg.norm(layer[:-1], axis=0) > DEAD) | (layer[-1] > 0)
                layers.append((np.pad(layer[:, live], ((0, 0), (1, 0))), live * live.cumsum()))
            else:
                layers.append((layer, None))
        return layers

    def vector_sums(self, weights: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        """Weighted sums of the frames' vectors. The last layer is linear, so it may come last."""
        layer = self.layers[-1]
        sums = np.linalg.multi_dot([weights, hidden, layer[:-1]])
        return sums + weights.sum(axis=1, keepdims=True) * layer[-1]


@cache
def shipped_network() -> Network:
    with np.load(PATH) as file:
        return Network([layer.astype(np.float32) for layer in file.values()])


def neighbours(flow: Segments, context: tuple[int, ...], step: int = 1) -> np.ndarray:
    """Each frame beside its neighbours. A segment's first and last frames are repeated."""
    counts = -(-flow.lengths // step)
    firsts, lengths = flow.starts.repeat(counts)[:, None], flow.lengths.repeat(counts)[:, None]
    times = step * ranges(0 * counts, counts)[:, None] + context
    places = firsts + np.minimum(np.maximum(times, 0), lengths - 1)
    return flow.frames.take(places, axis=0).reshape(len(places), -1)
