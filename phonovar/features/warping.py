"""Dynamic time warping, of many takes at once."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

BLOCK = 4_000_000  # pairs of frames held at once
PAIRS = 256  # of takes: enough to fill NumPy's loops, and more would leave the cache
ABOVE_ROUNDING = 1 + 4e-6  # so that no squared distance comes out below zero
# What it costs to move on by 0, 1, 2 or 3 frames of a take in one frame of the template.
STEP_COSTS = np.array([1, 0, 1, 3], np.float32)


def stretched(frames: np.ndarray, count: int) -> np.ndarray:
    """`count` of the frames, at equal steps."""
    return frames[((np.arange(count) + 0.5) * len(frames) / count).astype(np.intp)]


def ring_distances(takes: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """From each of takes (takes, frames, d) to the next `reach`, going round: the mean distance
    between their frames along the best warping path, and between all their frames.

    Both are (takes, reach). The path is Sakoe and Chiba's symmetric one, in which a diagonal
    step counts twice.
    """
    takes = (takes - takes[0].mean(axis=0)).astype(np.float32, copy=False)
    (left, right), (count, length, _) = _factors(takes, takes), takes.shape
    right = np.concatenate([right, right[:reach]]).transpose(1, 2, 0).copy()
    size = max(min(PAIRS, BLOCK // length**2) // reach, 1)
    blocks = np.array_split(np.arange(count), -(-count // size))
    # The same buffers for all blocks: fresh memory would cost as much as the sums.
    costs = np.zeros((length**2, len(blocks[0]) * reach), np.float32)
    own, results = np.empty((length, length * reach), np.float32), []
    # Moving a take's distances as single items is what makes their reordering cheap.
    item = np.dtype((np.void, own.itemsize * reach))
    for block in blocks:
        for place, take in enumerate(block):
            others = right[..., take + 1 : take + 1 + reach].reshape(len(right), -1)
            np.sqrt(np.matmul(left[take], others, out=own), out=own)
            costs.view(item)[:, place] = own.view(item).ravel()
        totals = np.array([_best_totals(costs, length), np.ones(length**2, np.float32) @ costs])
        results.append(totals[:, : len(block) * reach])
    warped, unwarped = np.hstack(results).reshape(2, count, reach).astype(float)
    return warped / (2 * length), unwarped / length**2


def follow(template: np.ndarray, takes: Sequence[np.ndarray]) -> np.ndarray:
    """The frame of each take that matches each frame of the template: (takes, frames).

    The match may lie anywhere in the take.
    """
    longest = max(len(take) for take in takes)
    size = max(BLOCK // (longest * len(template)), 1)
    blocks = [takes[i : i + size] for i in range(0, len(takes), size)]
    return np.concatenate([_follow(template, block) for block in blocks])


def _best_totals(costs: np.ndarray, length: int) -> np.ndarray:
    """From costs (length * length, pairs). No cell depends on another of its antidiagonal."""
    before, last, now = np.full((3, length + 1, costs.shape[1]), np.inf, np.float32)
    last[1] = 2 * costs[0]
    for k in range(1, 2 * length - 1):
        low, high = max(k - length + 1, 0), min(k + 1, length)
        cost = costs[k + low * (length - 1) :: length - 1][: high - low].copy()  # read twice
        best = np.add(before[low:high], cost, out=now[low + 1 : high + 1])
        np.minimum(best, last[low:high], out=best)
        np.minimum(best, last[low + 1 : high + 1], out=best)
        best += cost
        before, last, now = last, now, before
    return last[length]


def _follow(template: np.ndarray, takes: Sequence[np.ndarray]) -> np.ndarray:
    # The takes lie end to end, with walls between them that no step can cross.
    steps, wall = STEP_COSTS, len(STEP_COSTS) - 1
    ends = np.cumsum([len(take) + wall for take in takes])
    starts = ends - [len(take) for take in takes]
    bricks = np.zeros((wall, template.shape[1]), takes[0].dtype)
    joined = np.concatenate([part for take in takes for part in (bricks, take)])
    totals = np.matmul(*_factors(template, joined))
    np.sqrt(totals, out=totals)
    totals[:, starts[:, None] - np.arange(1, wall + 1)] = np.inf
    # For each frame of the template and each step, the totals from which that step comes.
    sources = sliding_window_view(totals, len(joined) - wall, axis=1)[:, ::-1]
    ways = np.empty(sources.shape[1:], totals.dtype)
    for before, row in zip(sources, totals[1:, wall:], strict=False):
        row += np.add(before, steps[:, None], out=ways).min(axis=0)
    paths, back = np.empty((len(template), len(takes)), np.intp), np.arange(len(steps))
    paths[-1] = [a + totals[-1, a:b].argmin() for a, b in zip(starts, ends, strict=True)]
    for t in range(len(template) - 1, 0, -1):
        paths[t - 1] = paths[t] - (totals[t - 1].take(paths[t, :, None] - back) + steps).argmin(1)
    return (paths - starts).T


def _factors(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Matrices whose product is the squared distances |a|² + |b|² − 2ab between frames."""
    a, b = (np.vecdot(frames, frames)[..., None] * ABOVE_ROUNDING for frames in (first, second))
    left = np.concatenate([-2 * first, a, np.ones_like(a)], axis=-1)
    return left, np.concatenate([second, np.ones_like(b), b], axis=-1).mT.copy()
