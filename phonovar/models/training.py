"""Baum-Welch training from a deterministic start, for many models of one type at once."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from phonovar.models.clustering import split
from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.hmm import Hmm, forward_backward, mix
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
# Frames trained side by side: enough to hide Python's cost for each step, few enough to cache.
BATCH_FRAMES = 20_000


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
    for batch in _batches({k: s for k, s in enumerate(usable) if _enough(model_type, s)}):
        fits = baum_welch(model_type, list(batch.values()))
        for k, model in zip(batch, next(islice(fits, passes, None))[0], strict=True):
            models[k] = model
    return models


def baum_welch(
    model_type: ModelType, sets: Sequence[Segments]
) -> Iterator[tuple[list[Hmm], np.ndarray | None]]:
    """Yield the start and then each pass's models, with the log-likelihoods before that pass."""
    centres = [s.frames.mean(axis=0) for s in sets]
    centred = [Segments(s.frames - c, s.lengths) for s, c in zip(sets, centres, strict=True)]
    variances = np.array(
        [np.einsum("ij,ij->j", s.frames, s.frames) / len(s.frames) for s in centred]
    )
    floor = np.maximum(VARIANCE_FLOOR * variances.astype(np.float64), LEAST_VARIANCE)[:, None]
    packing = Packing.of(centred)
    terms = expand(packing.pack([s.frames for s in centred]), model_type.full)

    posteriors = np.zeros((len(sets), sum(model_type.components), terms.shape[-1]), np.float32)
    for k, segments in enumerate(centred):
        posteriors[k, _first_components(model_type, segments), packing.columns[k]] = 1
    counts = np.stack([_first_counts(model_type, segments) for segments in sets])
    log_likelihoods = None
    while True:
        stack = _estimate(model_type, (posteriors @ terms.mT).astype(np.float64), counts, floor)
        yield [stack.member(k, centre) for k, centre in enumerate(centres)], log_likelihoods

        coefficients = stack.gaussians.coefficients(np.log(stack.weights)).astype(np.float32)
        emissions, totals = mix(np.matmul(coefficients, terms, out=posteriors), model_type.blocks)
        occupancy, counts, log_likelihoods = forward_backward(emissions, stack.transitions, packing)
        shares = (occupancy.astype(np.float32) + LEAST_OCCUPANCY) / totals
        for state, block in enumerate(model_type.blocks):
            posteriors[:, block] *= shares[:, state, None]


def _enough(model_type: ModelType, segments: Segments) -> bool:
    """Whether an even share of the frames gives every state enough for its components."""
    each = segments.frames.shape[1] + 1 if model_type.full else FRAMES_PER_DIAGONAL_COMPONENT
    return len(segments.frames) >= each * max(model_type.components) * model_type.states


def _batches(sets: dict[int, Segments]) -> Iterator[dict[int, Segments]]:
    batch: dict[int, Segments] = {}
    largest = 0
    for k, segments in sets.items():
        largest = max(largest, len(segments.frames))
        if batch and largest * (len(batch) + 1) > BATCH_FRAMES:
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
        components[members] = block.start + split(frames[members], block.stop - block.start)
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
    weights = [_proportions(statistics[:, block, -1], True) for block in model_type.blocks]
    transitions = np.zeros_like(counts)
    transitions[:, :-1] = _proportions(counts[:, :-1], model_type.allowed[:-1])
    return Hmm(model_type, transitions, np.concatenate(weights, axis=1), gaussians)


def _proportions(counts: np.ndarray, allowed: np.ndarray | bool) -> np.ndarray:
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-300)
    shares = np.maximum(shares, PROBABILITY_FLOOR) * allowed
    return shares / shares.sum(axis=-1, keepdims=True)
