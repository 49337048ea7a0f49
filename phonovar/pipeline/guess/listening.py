"""What a few recordings say about all: words, takes or sentences, and which name is the word."""

from contextlib import suppress
from itertools import combinations, pairwise, product, starmap
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np
import soundfile
import soxr

from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.samples import FULL_SCALE
from phonovar.pipeline.guess.layout import Layout, spread
from phonovar.segmentation import network
from phonovar.segmentation.classes import find_classes

WORDS, TAKES, SENTENCES = "words", "takes of a word, with pauses between", "sentences"
OPENING_SECONDS = 20
PAUSE_SECONDS = 0.3
WORD_SECONDS, WORD_FILE_SECONDS = 1.2, 2.5
FEWEST_TAKES = 3
STEPS = 8  # of an outline
SAME_WORD = 0.6  # the distance between takes of one word is at most this
GRID, FEWEST_PAIRS, CLEAR_RATIO = 10, 30, 1.15


class Stretch(NamedTuple):
    """Speech between two pauses."""

    start: float
    end: float
    outline: np.ndarray  # how its spectrum moves, which tells more of the word than of the voice


def content(folder: Path, layout: Layout) -> str:
    """WORDS, TAKES or SENTENCES."""
    kinds = [_content(folder / path) for path in spread(list(layout.rows), 9)]
    return max((SENTENCES, WORDS, TAKES), key=kinds.count)


def word_column(folder: Path, layout: Layout, first: int, second: int) -> int | None:
    """Of two columns, the one whose files sound alike; None if that is not clear."""
    files = {(row[first], row[second]): path for path, row in layout.rows.items()}
    grid = product(*(spread(layout.values[column], GRID) for column in (first, second)))
    heard = {
        cell: max(stretches[:2], key=lambda stretch: stretch.end - stretch.start)
        for cell in grid
        if cell in files and (stretches := _stretches(folder / files[cell]))
    }
    same_first, same_second = (
        [_distance(heard[a], heard[b]) for a, b in combinations(heard, 2) if a[side] == b[side]]
        for side in (0, 1)
    )
    if min(len(same_first), len(same_second)) < FEWEST_PAIRS:
        return None
    ratio = (mean(same_first) + 0.01) / (mean(same_second) + 0.01)
    return first if ratio < 1 / CLEAR_RATIO else second if ratio > CLEAR_RATIO else None


def _content(file: Path) -> str | None:
    stretches = _stretches(file)
    if not stretches:
        with suppress(InputError):
            return WORDS if header(file)[1] <= WORD_FILE_SECONDS else SENTENCES
        return None
    lengths = [stretch.end - stretch.start for stretch in stretches]
    if len(stretches) >= FEWEST_TAKES and stretches[-1].end > WORD_FILE_SECONDS:
        alike = median(starmap(_distance, pairwise(stretches))) <= SAME_WORD
        return TAKES if alike and median(lengths) <= 2 * WORD_SECONDS else SENTENCES
    return WORDS if sum(lengths) <= WORD_SECONDS else SENTENCES


def _stretches(file: Path) -> list[Stretch]:
    """Those of the file's opening. What is wrong with a file is for the corpus check to say."""
    try:
        rate, _ = header(file)
        channels, _ = soundfile.read(file, OPENING_SECONDS * rate, dtype="float32", always_2d=True)
        loudest = np.nan_to_num(channels[:, channels.std(axis=0).argmax()]) * FULL_SCALE
        samples = soxr.resample(loudest, rate, network.RATE)
        segments = find_classes(samples, network.RATE)
    except (InputError, soundfile.LibsndfileError):
        return []
    logs = network.bands(samples)
    cuts = [n for n, (a, b) in enumerate(pairwise(segments), 1) if b.start - a.end >= PAUSE_SECONDS]
    bounds = pairwise([0, *cuts, len(segments)])
    spans = [(segments[first].start, segments[after - 1].end) for first, after in bounds]
    return [Stretch(start, end, _outline(logs, start, end)) for start, end in spans]


def _outline(logs: np.ndarray, start: float, end: float) -> np.ndarray:
    """The bands at a few steps in time, less their mean, as a unit vector."""
    first, after = network.FRAMING.first_centred(np.array([start, end]))
    # Time passes with loudness, as weak consonants and echoes come and go.
    progress = np.exp(logs[first:after] / 2).sum(axis=1).cumsum()
    frames = logs[first + progress.searchsorted(np.linspace(0.01, 0.99, 8 * STEPS) * progress[-1])]
    steps = frames.reshape(STEPS, -1, network.BANDS).mean(axis=1)
    steps -= steps.mean(axis=0)
    steps -= steps.mean(axis=1, keepdims=True)  # every word swells and fades
    return steps.ravel() / (np.linalg.norm(steps) + 1e-9)


def _distance(a: Stretch, b: Stretch) -> float:
    """0 for the same outline, and about 1 for unrelated ones."""
    return float(1 - a.outline @ b.outline)
