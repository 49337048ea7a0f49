"""Speakers' full-covariance mixtures, adapted (MAP) from one mixture of all speakers."""

from collections.abc import Sequence

import numpy as np

from phonovar.models.gaussian import Gaussians, expand
from phonovar.models.hmm import Hmm, mix
from phonovar.models.training import LEAST_VARIANCE, VARIANCE_FLOOR
from phonovar.segments import Segments

BLOCK = 2048


def adapt(background: Hmm, sets: Sequence[Segments]) -> list[Hmm]:
    """A one-state model for each set. With no frames, a set gets the model of all sets.

    The prior counts for as many frames as there are dimensions: the fewest that could define a
    full covariance.
    """
    centre = background.weights @ background.gaussians.means
    coefficients = background.gaussians.shifted(-centre).coefficients(np.log(background.weights))
    statistics = np.zeros((len(sets), *coefficients.shape))
    for own, segments in zip(statistics, sets, strict=True):
        for start in range(0, len(segments.frames), BLOCK):
            frames = (segments.frames[start : start + BLOCK] - centre).astype(np.float32)
            terms = expand(frames.T, full=True)
            shares = (coefficients.astype(np.float32) @ terms)[None]
            _, totals = mix(shares, background.type.blocks)
            own += (shares / totals)[0] @ terms.T

    pooled, dimensions = statistics.sum(axis=0), len(centre)
    statistics += dimensions * pooled / pooled[:, -1:]
    spread = Gaussians.estimate(pooled.sum(axis=0, keepdims=True), dimensions, full=True)
    floor = np.maximum(VARIANCE_FLOOR * spread.covariances.diagonal(0, 1, 2), LEAST_VARIANCE)
    models = []
    for own in statistics:
        gaussians = Gaussians.estimate(own, dimensions, full=True).floored(floor).shifted(centre)
        weights = own[:, -1] / own[:, -1].sum()
        models.append(Hmm(background.type, background.transitions, weights, gaussians))
    return models
