"""A small convolutional network that says what each 10 ms of a recording holds.

`python -m training.segmenter` makes its weights, from these same inputs.
"""

from functools import cache
from pathlib import Path

import numpy as np
import soxr
from scipy.ndimage import maximum_filter1d, uniform_filter1d
from scipy.special import expit, softmax

from phonovar.features.frames import SHIFT_SECONDS, Framing
from phonovar.features.mel import WINDOW_SECONDS, log_bands, magnitudes
from phonovar.formats.arrays import load_versioned
from phonovar.segments import CLASSES

WEIGHTS = Path(__file__).with_suffix(".npz")
VERSION = 1
RATE, BANDS = 16_000, 40
FRAMING = Framing.at(RATE, WINDOW_SECONDS)
# The outputs: the five classes, then these two, which share the probability; then an onset.
PAUSE, MUSIC, ONSET = range(len(CLASSES), len(CLASSES) + 3)
DILATIONS = (1, 1, 2, 4, 8, 16, 2, 1)
CONTEXT = sum(DILATIONS)  # frames on each side
PEAK_FRAMES, MEAN_FRAMES = 501, 201
DEPTH = np.float32(10)  # nepers below the peak at which a band is floored: 87 dB
# A long recording is taken in blocks, whose margins cover all that a frame depends on.
BLOCK_SECONDS, MARGIN_SECONDS = 60, 4


def posteriors(samples: np.ndarray, rate: int) -> np.ndarray:
    """Probabilities (frames, outputs), from samples at 16-bit scale."""
    blocks = []
    for second in range(0, -(-len(samples) // rate), BLOCK_SECONDS):
        first, last = max(second - MARGIN_SECONDS, 0), second + BLOCK_SECONDS + MARGIN_SECONDS
        block = samples[first * rate : last * rate].astype(np.float32)
        logits = forward(
            inputs(bands(block if rate == RATE else soxr.resample(block, rate, RATE))),
            load_weights(),
        )
        blocks.append(logits[frames_in(second - first) :][: frames_in(BLOCK_SECONDS)])
    outputs = np.concatenate(blocks)
    outputs[:, :ONSET] = softmax(outputs[:, :ONSET], axis=1)
    outputs[:, ONSET] = expit(outputs[:, ONSET])
    return outputs


def frames_in(seconds: float) -> int:
    return round(seconds / SHIFT_SECONDS)


def bands(samples: np.ndarray) -> np.ndarray:
    """Log mel bands (frames, BANDS), from float32 samples at RATE."""
    spectra = (magnitudes(block - block.mean(), FRAMING) for block in FRAMING.blocks(samples))
    return np.concatenate([log_bands(spectrum, RATE, BANDS) for spectrum in spectra])


def inputs(logs: np.ndarray) -> np.ndarray:
    """The bands below the nearby peak, and their local mean, which shows the microphone."""
    peak = maximum_filter1d(np.log(np.exp(logs).sum(axis=1)), PEAK_FRAMES)
    heights = np.maximum(logs - peak[:, None] + DEPTH, 0) / DEPTH
    return np.hstack([heights, uniform_filter1d(heights, MEAN_FRAMES, axis=0)])


def forward(frames: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """Logits (frames, outputs), by residual convolutions of three taps, with zeros around."""
    hidden, margin = np.pad(frames, ((1, 1), (0, 0))), 1
    for layer, step in enumerate(DILATIONS):
        # Out of the frames' reach all rows are the same, so the outermost stands for the others.
        first, margin = margin, min(margin + step, sum(DILATIONS[layer + 1 :]))
        places = np.arange(-margin - step, len(frames) + margin + step)
        hidden = hidden.take(first + places, axis=0, mode="clip")
        before, now, after = weights[f"taps{layer}"]
        centre = hidden[step:-step]
        total = centre @ now
        total += weights[f"bias{layer}"]
        total += hidden[: -2 * step] @ before
        total += hidden[2 * step :] @ after
        hidden = total.clip(0, np.inf, out=total)
        if layer:
            hidden += centre
    return hidden @ weights["output"] + weights["output_bias"]


@cache
def load_weights() -> dict[str, np.ndarray]:
    stored = load_versioned(WEIGHTS, VERSION, "segmenter weights")
    return {name: array.astype(np.float32) for name, array in stored.items()}
