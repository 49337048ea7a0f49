"""Baum-Welch training from a deterministic start, for many models of one type at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from phonovar.models.clustering import mean, split
from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.hmm import Hmm, forward_backward, relative
from phonovar.models.packing import Packing
from phonovar.models.topology import ModelType
from phonovar.segments import Segments

PASSES = 10
VARIANCE_FLOOR = 0.01  # of the training frames' own variance
LEAST_VARIANCE = 1e-4
PROBABILITY_FLOOR = 1e-5
FRAMES_PER_DIAGONAL_COMPONENT = 4
# Every frame gives every component this much weight, so that none is ever estimated from nothing.
LEAST_OCCUPANCY = np.float32(1e-12)
# Trained side by side: enough to hide Python's cost for each step, few enough to cache.
BATCH_FRAMES, BATCH_STATES = 16_000, 25


def train(
    model_type: ModelType, sets: Sequence[Segments], passes: int = PASSES
) -> list[Hmm | None]:
    """A model for each set of segments, or None where there is too little data.

    Segments too short for the topology are left out.
    """
    if sum(model_type.components) == 1:
        passes = 0  # the start is already the maximum
    usable = [s.at_least(model_type.shortest) for s in sets]
    models: list[Hmm | None] = [None] * len(sets)
    enough = {k: s for k, s in enumerate(usable) if _enough(model_type, s)}
    for batch in _batches(enough, model_type.states):
        fits = baum_welch(model_type, list(batch.values()))
        stack = next(islice(fits, passes, None))
        for place, k in enumerate(batch):
            models[k] = stack.member(place)
    return models


def baum_welch(model_type: ModelType, sets: Sequence[Segments]) -> Iterator[Hmm]:
    """Yield the stack of the sets' models: at the start, and then after each pass."""
    centres = np.array([mean(s.frames) for s in sets])[:, None]
    packing = Packing.of(sets)
    terms = expand(packing.pack([s.frames for s in sets]), model_type.full, centres.mT)
    posteriors = np.zeros((len(sets), sum(model_type.components), packing.size), np.float32)
    for k, segments in enumerate(sets):
        posteriors[k, _first_components(model_type, segments), packing.columns[k]] = 1
    counts = np.stack([_first_counts(model_type, segments) for segments in sets])
    statistics, filled = _statistics(posteriors, terms), posteriors.sum(axis=1, keepdims=True)

    whole = Gaussians.estimate(statistics.sum(1, keepdims=True), centres.shape[-1], model_type.full)
    floor = np.maximum(VARIANCE_FLOOR * whole.variances, LEAST_VARIANCE)
    while True:
        stack = _estimate(model_type, statistics, counts, floor)
        yield replace(stack, gaussians=stack.gaussians.shifted(centres))

        coefficients = stack.gaussians.coefficients(np.log(stack.weights)).astype(np.float32)
        relative(np.matmul(coefficients, terms, out=posteriors))
        densities = model_type.members @ posteriors
        if model_type.states > 1:
            shares, counts = forward_backward(densities, stack.transitions, packing)
            shares += LEAST_OCCUPANCY * filled
        else:  # there is one path, and its counts are known from the start
            shares = filled.copy()
        shares /= densities
        for state, block in enumerate(model_type.blocks):
            posteriors[:, block] *= shares[:, state, None]
        statistics = _statistics(posteriors, terms)


def _statistics(posteriors: np.ndarray, terms: np.ndarray) -> np.ndarray:
    # In this order BLAS is a third faster.
    return (terms @ posteriors.mT).mT.astype(np.float64, order="C")


def _enough(model_type: ModelType, segments: Segments) -> bool:
    """Whether an even share of the frames gives every state enough for its components."""
    each = segments.frames.shape[1] + 1 if model_type.full else FRAMES_PER_DIAGONAL_COMPONENT
    return len(segments.frames) >= each * max(model_type.components) * model_type.states


def _batches(sets: dict[int, Segments], states: int) -> Iterator[dict[int, Segments]]:
    batch: dict[int, Segments] = {}
    largest = 0
    for k, segments in sets.items():
        largest = max(largest, len(segments.frames))
        if batch and len(batch) + 1 > min(BATCH_FRAMES / largest, BATCH_STATES / states):
            yield batch
            batch, largest = {}, len(segments.frames)
        batch[k] = segments
    if batch:
        yield batch


def _first_components(model_type: ModelType, segments: Segments) -> np.ndarray:
    """Share the frames among the states, by time or (if ergodic) by cluster, then split each."""
    states, frames = model_type.states, segments.frames
    if model_type.structure == "E":
        state_of = split(frames, states)
    else:
        place = (segments.times + 0.5) / np.repeat(segments.lengths, segments.lengths)
        state_of = (place * states).astype(np.intp)
    if (np.bincount(state_of, minlength=states) < model_type.components).any():
        state_of = np.arange(len(frames)) % states
    components = np.empty(len(frames), np.intp)
    for state, block in enumerate(model_type.blocks):
        members = np.flatnonzero(state_of == state)
        components[members] = block.start + split(
            frames.take(members, axis=0), block.stop - block.start
        )
    return components


def _first_counts(model_type: ModelType, segments: Segments) -> np.ndarray:
    """Transition counts that give segments their mean length, and favour no way onward."""
    visits = len(segments) * (1 if model_type.structure == "E" else model_type.states)
    stays = max(len(segments.frames) / visits - 1, 0.1)
    onward = model_type.allowed & ~np.eye(model_type.states + 2, dtype=bool)
    counts = onward / np.maximum(onward.sum(axis=1, keepdims=True), 1)
    return counts + stays * (model_type.allowed & ~onward)


def _estimate(
    model_type: ModelType, statistics: np.ndarray, counts: np.ndarray, floor: np.ndarray
) -> Hmm:
    gaussians = Gaussians.estimate(statistics, floor.shape[-1], model_type.full).floored(floor)
    weights = _proportions(statistics[..., -1], True, model_type.members.T @ model_type.members)
    transitions = np.zeros_like(counts)
    transitions[:, :-1] = _proportions(
        counts[:, :-1], model_type.allowed[:-1], np.ones((counts.shape[-1], 1))
    )
    return Hmm(model_type, transitions, weights, gaussians)


def _proportions(counts: np.ndarray, allowed: np.ndarray | bool, rivals: np.ndarray) -> np.ndarray:
    """Each count over the sum of its rivals', floored."""
    shares = np.maximum(counts / np.maximum(counts @ rivals, 1e-300), PROBABILITY_FLOOR) * allowed
    return shares / (shares @ rivals)
