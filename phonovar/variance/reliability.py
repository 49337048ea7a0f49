"""How far one cell's share of repetition variance can be trusted."""

import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from phonovar.evaluation.intervals import interval, resampling_weights, widened
from phonovar.models.chain import CannotFit, Chain
from phonovar.names import cell_keys
from phonovar.segments import Segments
from phonovar.variance.growth import METHODS, first_segmentation
from phonovar.variance.separation import group_sums, repetition_percent, within_variance

FOLDS = 8
SHUFFLES = 20
# Fewer tokens than this give resamples too alike to show their spread.
LEAST_RESAMPLED = 5
COLUMNS = """repetition_percent low high held_out_percent held_out_tokens between_sessions_percent
within_sessions_percent between_shuffled_percent kept_distance kept_uniform passes_distance
passes_uniform""".split()


def assess(
    cell: dict[str, Any],
    tokens: Segments,
    sessions: np.ndarray,
    method: str,
    resamples: int,
    seed: int,
) -> tuple[dict[str, Any], np.ndarray | None]:
    """A grown cell's keys with those of COLUMNS that it can give, and any draws."""
    row, draws, random = resample(cell, tokens, resamples, seed)
    if "alignment" in cell:
        row |= held_out(tokens, cell["states"], method) | starts(tokens, cell["states"])
        row |= session_split(tokens, np.array(cell["alignment"]), sessions, random)
    return row, draws


def resample(
    cell: dict[str, Any], tokens: Segments, resamples: int, seed: int
) -> tuple[dict[str, Any], np.ndarray | None, np.random.Generator]:
    """A cell's keys with its share and interval, any draws, and its stream of random numbers."""
    row, draws = {key: cell[key] for key in cell_keys(cell)}, None
    # A stream for each cell, so that no other cell changes its interval.
    random = np.random.default_rng([seed, zlib.crc32(ascii(row).encode())])
    if "alignment" not in cell:
        return row, None, random
    states = np.array(cell["alignment"])
    row["repetition_percent"] = repetition_percent(tokens.frames, states)
    if len(tokens) >= LEAST_RESAMPLED:
        draws = variance_draws(tokens, states, resampling_weights(len(tokens), resamples, random))
        overall, within = draws.sum(axis=2).T
        _, low, high = interval(widened(100 * within / overall, len(tokens))).within(0, 100)
        row |= {"low": float(low), "high": float(high)}
    return row, draws, random


def variance_draws(tokens: Segments, states: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Global and repetition variance (draws, 2, coefficients), with the alignment held fixed."""
    count, frames = int(states.max()) + 1, tokens.frames - tokens.frames.mean(axis=0)
    groups, size = tokens.owners * count + states, len(tokens) * count
    sizes = np.bincount(groups, minlength=size).reshape(len(tokens), count).T @ weights.T
    sums = group_sums(frames, groups, size).reshape(len(tokens), count, -1).transpose(1, 2, 0)
    squares, total = tokens.sums(frames**2).T @ weights.T, sizes.sum(axis=0)
    overall = squares - (sums.sum(axis=0) @ weights.T) ** 2 / total
    # A state at a time, with the draws along the rows, stays in the processor's cache.
    for own, share in zip(sums, 1 / sizes.clip(1), strict=True):
        squares -= (own @ weights.T) ** 2 * share
    return (np.stack([overall, squares]) / total).transpose(2, 0, 1)


def held_out(tokens: Segments, count: int, method: str) -> dict[str, float]:
    """The share on tokens that a model of the same size was not trained on."""
    fold = np.arange(len(tokens)) % FOLDS
    within = overall = tested = 0.0
    for f in np.unique(fold):
        training, test = tokens.take(fold != f), tokens.take(fold == f)
        with suppress(CannotFit):  # the fewer tokens may not support so many states
            fit = Chain(training).fit(first_segmentation(training, count, method), count)
            states = Chain(test).align(fit.gaussians)
            within += ((test.frames - fit.gaussians.means[states]) ** 2).sum()
            overall += ((test.frames - training.frames.mean(axis=0)) ** 2).sum()
            tested += len(test)
    return {"held_out_percent": 100 * within / overall, "held_out_tokens": tested} if tested else {}


def session_split(
    tokens: Segments, states: np.ndarray, sessions: np.ndarray, random: np.random.Generator
) -> dict[str, float]:
    """The part of repetition variance that lies between sessions, and what chance would give."""
    names, session = np.unique(sessions, return_inverse=True)
    if len(names) < 2 or "" in names:
        return {}
    repetition = within_variance(tokens.frames, states).sum()

    def between(labels: np.ndarray) -> float:
        groups = states * len(names) + labels[tokens.owners]
        return float(100 * (1 - within_variance(tokens.frames, groups).sum() / repetition))

    shuffled = [between(random.permutation(session)) for _ in range(SHUFFLES)]
    return {
        "between_sessions_percent": between(session),
        "within_sessions_percent": 100 - between(session),
        "between_shuffled_percent": float(np.mean(shuffled)),
    }


def starts(tokens: Segments, count: int) -> dict[str, float]:
    """For each first segmentation: the share of frames that start in the state where they end.

    Each is set against the model that it leads to, so that neither is favoured.
    """
    row: dict[str, float] = {}
    chain = Chain(tokens)
    try:
        for method in METHODS if count > 1 else ():
            fit = chain.fit(first := first_segmentation(tokens, count, method), count)
            row |= {
                f"kept_{method}": float(np.mean(fit.states == first)),
                f"passes_{method}": fit.passes,
            }
    except CannotFit:
        return {}
    return row
