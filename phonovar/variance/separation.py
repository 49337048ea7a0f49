"""Splitting global variance into repetition variance and phonetic variance."""

import numpy as np


def group_sums(frames: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the frames in each group: (count, coefficients)."""
    return np.stack([np.bincount(groups, column, count) for column in frames.T], axis=1)


def within_variance(frames: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each coefficient's variance about its group's mean, pooled over the groups.

    With states for groups this is the repetition variance. It is divided by the frame count, as
    `frames.var(axis=0)` is, so the phonetic variance is exactly the difference.
    """
    sizes = np.bincount(groups)
    means = group_sums(frames, groups, len(sizes)) / np.maximum(sizes, 1)[:, None]
    return ((frames - means[groups]) ** 2).mean(axis=0)


def repetition_percent(frames: np.ndarray, states: np.ndarray) -> float:
    """The paper's Table 2: repetition variance as a share of global variance."""
    return float(100 * within_variance(frames, states).sum() / frames.var(axis=0).sum())
