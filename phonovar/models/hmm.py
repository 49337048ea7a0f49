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
RANGE = np.float32(55)
# Added to every transition, so that no probability reaches zero or infinity in the steps that
# lie between two rescalings.
LEAK, UNSCALED_STEPS = 1e-100, 6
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


def relative(logs: np.ndarray) -> np.ndarray:
    """Overwrite log densities (K, C, P) with densities, relative to the peak that is returned."""
    peak = logs.max(axis=1)
    logs -= peak[:, None]
    np.exp(logs.clip(-RANGE, 0, out=logs), out=logs)
    return peak


def log_sum(logs: np.ndarray) -> np.ndarray:
    """The log of the sum (K, P) of densities, from their logs (K, C, P), which are overwritten."""
    return relative(logs) + np.log(logs.sum(axis=1))


def mix(logs: np.ndarray, blocks: list[slice]) -> np.ndarray:
    """Each state's log density (K, N, P), from its components' weighted ones (K, C, P)."""
    if len(blocks) == logs.shape[1]:
        return logs
    states = np.empty((len(logs), len(blocks), logs.shape[-1]), logs.dtype)
    for state, block in enumerate(blocks):
        states[:, state] = log_sum(logs[:, block])
    return states


def forward_backward(
    densities: np.ndarray, transitions: np.ndarray, packing: Packing
) -> tuple[np.ndarray, np.ndarray]:
    """Model k on set k: state posteriors (K, N, P) and transition counts.

    `densities` (K, N, P) are `relative`. The models act as one with K N states and no way
    between them, so that a step is one matrix product on adjacent rows.
    """
    (models, states, _), first = densities.shape, packing.steps[0]
    leaky, apart = transitions + LEAK, np.eye(models)
    inner = (apart[:, None, :, None] * leaky[:, 1:-1, None, 1:-1]).reshape(models * states, -1)
    leave = (apart[..., None] * leaky[:, 1:-1, -1]).reshape(models, -1)
    same_model = apart.repeat(states, axis=0).repeat(states, axis=1)

    ahead = densities.reshape(models * states, -1).T.astype(np.float64, order="C")
    alpha = np.empty_like(ahead)
    np.multiply(ahead[first], leaky[:, 0, 1:-1].ravel(), out=alpha[first])
    for time, (before, step) in enumerate(packing.links, 1):
        current, own = alpha[before].dot(inner, alpha[step]), ahead[step]
        if time % UNSCALED_STEPS == 0:
            own /= (current * own).dot(same_model)
        current *= own

    # Beta starts at each segment's last frame, and so stays zero in the empty columns after it.
    (ends, ending), beta, back = packing.last, np.zeros(alpha.shape), inner.T.copy()
    last = alpha.take(ends, axis=0)
    endings = ending / (last @ leave.T)
    beta[ends] = endings @ leave
    for before, step in reversed(packing.links):
        own, earlier = ahead[step], beta[before]
        own *= beta[step]
        earlier += own.dot(back)

    moves = alpha.take(packing.predecessors, axis=0).T @ ahead[first.stop :]
    counts = np.zeros_like(transitions)
    counts[:, 1:-1, 1:-1] = np.einsum("kikj->kij", moves.reshape(models, states, models, states))
    counts[:, 1:-1, -1] = np.einsum("kki->ki", (endings.T @ last).reshape(models, models, states))
    counts *= transitions
    alpha *= beta
    posteriors = alpha.T.astype(np.float32, order="C").reshape(densities.shape)
    counts[:, 0, 1:-1] = posteriors[..., first].sum(axis=-1)
    return posteriors, counts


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
    centre = stack.gaussians.means.mean(axis=(0, 1)).astype(np.float32)
    coefficients = stack.gaussians.shifted(-centre).coefficients(np.log(stack.weights))
    rows = coefficients.reshape(-1, coefficients.shape[-1]).astype(np.float32)

    scores = np.empty((len(segments), len(models)), np.float32)
    order = np.argsort(segments.lengths, kind="stable")
    block = segments.lengths[order].cumsum() // max(SCORING_BLOCK // max(rows.shape), 1024)
    for chosen in np.split(order, np.flatnonzero(np.diff(block)) + 1) if len(order) else []:
        part = segments.take(chosen)
        packing = Packing.of([part])
        terms = expand(packing.pack([part.frames])[0], stack.type.full, centre[:, None])
        densities = (rows @ terms).reshape(*stack.weights.shape, -1)
        scores[chosen] = viterbi(mix(densities, stack.type.blocks), stack.transitions, packing).T
    return scores
