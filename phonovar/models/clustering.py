"""A deterministic first division of frames into clusters."""

import numpy as np

# The principal axis need not be exact: training moves the clusters anyway.
POWER_STEPS = 4


def split(frames: np.ndarray, count: int) -> np.ndarray:
    """A cluster for each frame, by halving the largest cluster across its principal axis.

    No cluster is empty, given at least `count` frames.
    """
    clusters = [np.arange(len(frames))]
    while len(clusters) < count:
        members = clusters.pop(max(range(len(clusters)), key=lambda i: len(clusters[i])))
        side = _side(frames.take(members, axis=0))
        clusters += [members[side], members[~side]]
    labels = np.empty(len(frames), np.intp)
    for label, members in enumerate(clusters):
        labels[members] = label
    return labels


def mean(frames: np.ndarray) -> np.ndarray:
    """As a product, which is several times as fast as NumPy's mean of short rows."""
    return np.full(len(frames), 1 / len(frames), frames.dtype) @ frames


def _side(frames: np.ndarray) -> np.ndarray:
    centred = frames - mean(frames)
    scatter = (centred.T @ centred).astype(np.float64)
    scatter /= scatter.trace() or 1
    for _ in range(POWER_STEPS):
        scatter = scatter.dot(scatter)
    longest = scatter.diagonal().argmax()
    axis = scatter[longest] / (scatter[longest, longest] or 1)
    side = centred @ axis.astype(frames.dtype) > 0
    if not 0 < np.count_nonzero(side) < len(side):  # identical frames
        return np.arange(len(frames)) < len(frames) // 2
    return side
