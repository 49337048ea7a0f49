"""Turning log scores into posteriors that mean what they say, by a fit to held-out speech."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from phonovar.models.network import log_softmax


@dataclass(frozen=True)
class Calibration:
    """A weight for each expert, a factor for each group of trials, such as a class, and a discount
    for the count of frames or segments that were added up.

    Neighbours in speech are much alike, so n of them say only as much as n ** (1 - discount).
    """

    weights: np.ndarray
    factors: np.ndarray
    discount: np.ndarray

    def logits(
        self, evidence: np.ndarray, counts: np.ndarray, group: np.ndarray | int = 0
    ) -> np.ndarray:
        """From evidence (trials, speakers, experts)."""
        scale = self.factors[group] * counts ** -float(self.discount)
        return evidence @ self.weights.astype(np.float32) * scale.astype(np.float32)[:, None]

    @classmethod
    def fit(
        cls, evidence: np.ndarray, counts: np.ndarray, truth: np.ndarray, member: np.ndarray
    ) -> "Calibration":
        """Least cross-entropy, with speakers weighted equally. `member` is (trials, groups)."""
        trials, speakers, experts = evidence.shape
        share = 1 / np.bincount(truth)[truth]
        share /= share.sum()
        # As if one more trial had been wrong, so that a flawless sample cannot claim certainty.
        doubt = 1 / (trials + 2)
        target = np.where(np.arange(speakers) == truth[:, None], 1 - doubt, doubt / (speakers - 1))
        design = np.column_stack([member, -np.log(counts)])
        # A standard normal prior keeps the factor of a group with few trials near 1.
        prior = np.concatenate([np.zeros(experts), np.full(member.shape[1], 1 / trials), [0]])

        def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
            weights, scale = np.exp(values[:experts]), np.exp(design @ values[experts:])[:, None]
            logits = evidence @ weights * scale
            log_posteriors = log_softmax(logits)
            slope = share[:, None] * (np.exp(log_posteriors) - target)
            by_weight = np.tensordot(slope * scale, evidence, 2) * weights
            gradient = np.append(by_weight, (slope * logits).sum(axis=1) @ design)
            entropy = -share @ (target * log_posteriors).sum(axis=1)
            return entropy + prior @ values**2 / 2, gradient + prior * values

        start = np.array([-1.0] * experts + [0] * member.shape[1] + [0.5])
        bounds = [(-12, 3)] * (len(start) - 1) + [(0, 1)]
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
        return cls(np.exp(best[:experts]), np.exp(best[experts:-1]), best[-1])
