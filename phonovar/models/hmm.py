"""Hidden Markov models with mixture states, and the recursions over them.

Shapes: K models, N states, C components in all, P packed frames.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.packing import Packing
from phonovar.models.topology import ModelType
from phonovar.segments import Segments

# Exponents stop here, short of denormal numbers, which are slow on many processors.
COMPONENT_RANGE = np.float32(40)
STATE_RANGE = np.float32(80)
# Added to every transition, so that no scaled probability reaches zero or infinity.
LEAK = 1e-200
# Densities held at once in scoring; about what a processor's cache takes.
SCORING_BLOCK = 2**20


@dataclass(frozen=True)
class Hmm:
    """One model or, with a leading axis on every array, a stack of models of one type."""

    type: ModelType
    transitions: np.ndarray  # (N + 2, N + 2), entry first and exit last
    weights: np.ndarray  # (C,)
    gaussians: Gaussians

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        return {"transitions": self.transitions, "weights": self.weights, **vars(self.gaussians)}

    @classmethod
    def from_arrays(cls, model_type: ModelType, arrays: Mapping[str, np.ndarray]) -> "Hmm":
        gaussians = Gaussians(arrays["means"], arrays["covariances"])
        return cls(model_type, arrays["transitions"], arrays["weights"], gaussians)

    @classmethod
    def stack(cls, models: Sequence["Hmm"]) -> "Hmm":
        columns = zip(*(model.arrays.values() for model in models), strict=True)
        transitions, weights, means, covariances = map(np.stack, columns)
        return cls(models[0].type, transitions, weights, Gaussians(means, covariances))

    def member(self, k: int, offset: np.ndarray | float = 0) -> "Hmm":
        """Model `k` of a stack, with its means moved by `offset`."""
        gaussians = Gaussians(self.gaussians.means[k] + offset, self.gaussians.covariances[k])
        return Hmm(self.type, self.transitions[k], self.weights[k], gaussians)


def mix(densities: np.ndarray, blocks: list[slice]) -> tuple[np.ndarray, np.ndarray]:
    """Each state's log density (K, N, P), from its components' weighted ones (K, C, P).

    `densities` is overwritten with each component's share of its state, up to the totals
    (K, N, P) that are returned second.
    """
    peaks = np.empty((len(densities), len(blocks), densities.shape[-1]), densities.dtype)
    totals = np.ones_like(peaks)
    for state, block in enumerate(blocks):
        part = densities[:, block]
        part.max(axis=1, out=peaks[:, state])
        if part.shape[1] == 1:
            part[:] = 1
            continue
        part -= peaks[:, state, None]
        np.exp(part.clip(-COMPONENT_RANGE, 0, out=part), out=part)
        part.sum(axis=1, out=totals[:, state])
    peaks += np.log(totals)
    return peaks, totals


def forward_backward(
    emissions: np.ndarray, transitions: np.ndarray, packing: Packing
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Model k on set k: state posteriors (K, N, P), transition counts and log-likelihoods (K,).

    `emissions` (K, N, P) are log densities.
    """
    peak = emissions.max(axis=1, keepdims=True)
    likelihood = np.exp((emissions - peak).clip(-STATE_RANGE, 0)).astype(np.float64)
    leaky = transitions + LEAK
    entry, inner, leave = leaky[:, 0, 1:-1], leaky[:, 1:-1, 1:-1], leaky[:, 1:-1, -1]
    links = packing.links

    alpha, scale = np.empty_like(likelihood), np.empty(peak.shape)
    for before, step in [(None, packing.steps[0]), *links]:
        current = entry[:, :, None] if before is None else inner.mT @ alpha[..., before]
        current = current * likelihood[..., step]
        total = np.add.reduce(current, axis=1, keepdims=True, out=scale[..., step])
        np.divide(current, total, out=alpha[..., step])

    # Beta starts at each segment's last frame, and so stays zero in the empty columns after it.
    beta, counts = np.zeros_like(alpha), np.zeros_like(transitions)
    log_likelihoods = np.empty(len(alpha))
    by_frame = (peak + np.log(scale))[:, 0]
    for k, (columns, ends) in enumerate(zip(packing.columns, packing.ends, strict=True)):
        last = alpha[k].take(ends, axis=1)
        leaving = leave[k] @ last
        beta[k][:, ends] = leave[k, :, None] / leaving
        counts[k, 1:-1, -1] = last @ (1 / leaving)
        log_likelihoods[k] = by_frame[k].take(columns).sum() + np.log(leaving).sum()

    ahead = np.divide(likelihood, scale, out=likelihood)
    for before, step in reversed(links):
        own, earlier = ahead[..., step], beta[..., before]
        own *= beta[..., step]
        earlier += inner @ own
    later = ahead[..., packing.steps[0].stop :]
    counts[:, 1:-1, 1:-1] = alpha.take(packing.predecessors, axis=-1) @ later.mT
    counts *= transitions
    alpha *= beta
    counts[:, 0, 1:-1] = alpha[..., packing.steps[0]].sum(axis=-1)
    return alpha, counts, log_likelihoods


def viterbi(emissions: np.ndarray, transitions: np.ndarray, packing: Packing) -> np.ndarray:
    """Every model on one set: the best path's log-likelihood (K, segments), or -inf.

    `emissions` (K, N, P) are log densities, and are overwritten.
    """
    with np.errstate(divide="ignore"):
        logs = np.log(transitions).astype(emissions.dtype)[..., None]
    inner = logs[:, 1:-1, 1:-1]
    emissions[..., packing.steps[0]] += logs[:, 0, 1:-1]
    for before, step in packing.links:
        emissions[..., step] += (emissions[:, :, None, before] + inner).max(axis=1)
    return (emissions.take(packing.ends[0], axis=-1) + logs[:, 1:-1, -1]).max(axis=1)


def score(models: Sequence[Hmm], segments: Segments) -> np.ndarray:
    """Viterbi log-likelihoods (segments, models); -inf where the topology has no path."""
    stack = Hmm.stack(models)
    # Single precision keeps its digits only near the origin.
    centre = stack.gaussians.means.mean(axis=(0, 1))
    coefficients = stack.gaussians.shifted(-centre).coefficients(np.log(stack.weights))
    rows = coefficients.reshape(-1, coefficients.shape[-1]).astype(np.float32)

    scores = np.empty((len(segments), len(models)), np.float32)
    order = np.argsort(segments.lengths, kind="stable")
    block = segments.lengths[order].cumsum() // max(SCORING_BLOCK // max(rows.shape), 1024)
    for chosen in np.split(order, np.flatnonzero(np.diff(block)) + 1) if len(order) else []:
        part = segments.take(chosen)
        packing = Packing.of([part])
        terms = expand(packing.pack([part.frames - centre.astype(np.float32)])[0], stack.type.full)
        densities = (rows @ terms).reshape(*stack.weights.shape, -1)
        emissions, _ = mix(densities, stack.type.blocks)
        scores[chosen] = viterbi(emissions, stack.transitions, packing).T
    return scores
