"""Turning log scores into posteriors that mean what they say, by a fit to held-out speech."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from phonovar.models.network import log_softmax


@dataclass(frozen=True)
class Calibration:
    """A weight for each expert, and a discount for the count of frames or segments added up.

    Neighbours in speech are much alike, so n of them say only as much as n ** (1 - discount).
    """

    weights: np.ndarray
    discount: np.ndarray

    def logits(self, evidence: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """From evidence (trials, speakers, experts)."""
        scale = counts.astype(np.float32) ** -np.float32(self.discount)
        return evidence @ self.weights.astype(np.float32) * scale[:, None]

    @classmethod
    def fit(cls, evidence: np.ndarray, counts: np.ndarray, truth: np.ndarray) -> "Calibration":
        """Least cross-entropy, with speakers weighted equally."""
        trials, speakers, experts = evidence.shape
        share = 1 / np.bincount(truth)[truth]
        share /= share.sum()
        # As if one more trial had been wrong, so that a flawless sample cannot claim certainty.
        doubt = 1 / (trials + 2)
        target = np.where(np.arange(speakers) == truth[:, None], 1 - doubt, doubt / (speakers - 1))
        log_counts = np.log(counts)

        def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
            weights, scale = np.exp(values[:-1]), np.exp(-values[-1] * log_counts)[:, None]
            logits = evidence @ weights * scale
            log_posteriors = log_softmax(logits)
            slope = share[:, None] * (np.exp(log_posteriors) - target)
            by_weight = np.tensordot(slope * scale, evidence, 2) * weights
            by_discount = -(slope * logits).sum(axis=1) @ log_counts
            return -share @ (target * log_posteriors).sum(axis=1), np.append(by_weight, by_discount)

        start, bounds = np.array([-1.0] * experts + [0.5]), [(-12, 3)] * experts + [(0, 1)]
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
        return cls(np.exp(best[:-1]), best[-1])
