"""The files that HTK's tools read and write."""

import re
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from phonovar.segments import Segments

PERIOD = 100_000  # 10 ms, in HTK's units of 100 ns
HEADER = struct.Struct(">iihh")
USER_KIND = 9
LABEL = "segment"


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines))


def read_features(path: Path) -> np.ndarray:
    data = path.read_bytes()
    count, _, size, _ = HEADER.unpack_from(data)
    return np.frombuffer(data, ">f4", count * size // 4, HEADER.size).reshape(count, -1)


def write_segments(path: Path, segments: Segments) -> None:
    """One feature file, with a label file beside it that marks the segments."""
    frames = segments.frames.astype(">f4")
    header = HEADER.pack(len(frames), PERIOD, 4 * frames.shape[1], USER_KIND)
    path.write_bytes(header + frames.tobytes())
    # HInit and HRest take the frame in which a label ends as its last.
    labels = (f"{a * PERIOD} {b * PERIOD + PERIOD // 2} {LABEL}" for a, b in spans(segments))
    write_lines(path.with_suffix(".lab"), labels)


def spans(segments: Segments) -> list[tuple[int, int]]:
    """The first and last frame of each segment."""
    starts = segments.starts
    return list(zip(starts.tolist(), (starts + segments.lengths - 1).tolist(), strict=True))


def write_prototype(
    path: Path, components: Sequence[int], full: bool, transitions: np.ndarray, dimensions: int
) -> None:
    """A model that gives HInit only its shape."""
    if full:
        spread = (
            f"<InvCovar> {dimensions} {_numbers(np.eye(dimensions)[np.triu_indices(dimensions)])}"
        )
    else:
        spread = f"<Variance> {dimensions} {_numbers(np.ones(dimensions))}"
    lines = [
        f"~o <VecSize> {dimensions} <USER> {'<FullC>' if full else '<DiagC>'}",
        f'~h "{path.name}" <BeginHMM> <NumStates> {len(transitions)}',
    ]
    for state, count in enumerate(components, 2):
        lines.append(f"<State> {state} <NumMixes> {count}")
        for component in range(1, count + 1):
            lines.append(f"<Mixture> {component} {1 / count:.8g}")
            lines += [f"<Mean> {dimensions} {_numbers(np.zeros(dimensions))}", spread]
    lines += [f"<TransP> {len(transitions)}", *map(_numbers, transitions), "<EndHMM>"]
    write_lines(path, lines)


def write_choice(path: Path, words: Sequence[str]) -> None:
    """A network that accepts exactly one of the words."""
    last = len(words) + 1
    nodes = [f"I={i} W={word}" for i, word in enumerate(["!NULL", *words, "!NULL"])]
    arcs = [arc for i in range(1, last) for arc in ((0, i), (i, last))]
    links = [f"J={j} S={start} E={end}" for j, (start, end) in enumerate(arcs)]
    write_lines(path, ["VERSION=1.0", f"N={len(nodes)} L={len(links)}", *nodes, *links])


def read_choices(path: Path) -> dict[str, str]:
    """The word for each file in HVite's output. A file with no path through is absent."""
    return dict(re.findall(r'(\w+)\.rec"\n(\w+)\n', path.read_text()))


def _numbers(values: np.ndarray) -> str:
    return " ".join(f"{value:.8g}" for value in values)
