"""A folder's recordings as a table: a row for each file, a column for each part of its path."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from phonovar import limits
from phonovar.corpus.patterns import AUDIO
from phonovar.errors import InputError

T = TypeVar("T")
Roles = dict[int, str]  # the field's name for each column that has one

# Ways to cut a file's name: at every separator (but a date stays whole), at underscores alone,
# or around its numbers, as in S1W2T3.
PARTS = [r"\d{4}-\d\d-\d\d(?!\d)|[^-_. ()]+", r"[^_]+", r"\d+"]
USUAL_SHARE = 0.6


@dataclass(frozen=True)
class Layout:
    rows: dict[str, tuple[str, ...]]  # by path
    folders: int  # the first so many columns
    joints: tuple[str, ...]  # what stands before, between and after the parts of a name
    suffix: str
    misfits: list[str]  # in the same folders, but named in another way

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*self.rows.values(), strict=True))

    @cached_property
    def values(self) -> dict[int, list[str]]:
        """The distinct values of each column that does not repeat an earlier one."""
        firsts = [i for i, column in enumerate(self.columns) if self.columns.index(column) == i]
        return {i: list(dict.fromkeys(self.columns[i])) for i in firsts}

    def cells(self, roles: Roles) -> list[str]:
        """Each column as a pattern has it."""
        cells = []
        for column in self.columns:
            i = self.columns.index(column)
            fixed = literal(column[0]) if len(self.values[i]) == 1 else "*"
            cells.append(f"{{{roles[i]}}}" if i in roles else fixed)
        return cells

    def stem(self, roles: Roles) -> str:
        parts = [*self.cells(roles)[self.folders :], ""]
        return "".join(joint + part for joint, part in zip(self.joints, parts, strict=True))

    def pattern(self, roles: Roles) -> str:
        return "/".join([*self.cells(roles)[: self.folders], self.stem(roles) + self.suffix])

    def with_whole_names(self) -> "Layout":
        return _tabulate([*self.rows, *self.misfits], ".+")


def list_files(folder: Path) -> list[str]:
    """Paths from the folder, less hidden files, Python environments and phonovar's own output."""
    paths: list[str] = []
    visited = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent)
        if real in visited or "pyvenv.cfg" in names or "conda-meta" in folders:
            folders.clear()
            continue
        visited.add(real)
        ours = ("results", "resources") if ".snakemake" in folders else ()
        folders[:] = sorted(f for f in folders if not _hidden(f) and f not in ours)
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        paths += [prefix + name for name in sorted(names) if not _hidden(name)]
        if len(paths) > 10 * limits.RECORDINGS:
            raise InputError(f"{folder}: too many files; start in the folder of your recordings")
    return paths


def layouts(paths: list[str]) -> list[Layout]:
    """A layout for each kind of audio path, the commonest first."""
    trees = defaultdict(list)
    for path in paths:
        if suffix := AUDIO.search(path):
            depth = path.count("/")
            trees[depth, suffix[0].lower(), path[: path.find("/") + 1]].append(path)
    # Folders side by side belong together if their files are named alike.
    kinds: dict[object, list[str]] = defaultdict(list)
    for (depth, ending, _), own in trees.items():
        shapes = Counter(_split(path, PARTS[1])[1] for path in spread(own, 9))
        kinds[depth, ending, shapes.most_common(1)[0][0] if depth > 1 else ()] += own
    return [_layout(own) for own in sorted(kinds.values(), key=len, reverse=True)]


def spread(items: Sequence[T], count: int) -> list[T]:
    """Some items from all over. Steps of the golden ratio fall in with no period of the names."""
    if len(items) <= count:
        return list(items)
    return [items[i] for i in sorted({int(k * 0.618034 % 1 * len(items)) for k in range(count)})]


def literal(text: str) -> str:
    """A name in a pattern, where some characters cannot stand for themselves."""
    return re.sub(r"[{}*\\]+|^~", "*", text)


def _layout(paths: list[str]) -> Layout:
    tried = {parts: _tabulate(spread(paths, 500), parts) for parts in PARTS}
    cut = [parts for parts in PARTS if len(tried[parts].joints) > 2] or PARTS[:1]
    layout = _tabulate(paths, min(cut, key=lambda parts: len(tried[parts].misfits)))
    return layout if len(layout.rows) >= USUAL_SHARE * len(paths) else layout.with_whole_names()


def _tabulate(paths: list[str], parts: str) -> Layout:
    split = {path: _split(path, parts) for path in paths}
    joints = Counter(joints for _, joints in split.values()).most_common(1)[0][0]
    rows = {path: row for path, (row, own) in split.items() if own == joints}
    misfits = [path for path in paths if path not in rows]
    return Layout(rows, paths[0].count("/"), joints, "." + paths[0].rpartition(".")[2], misfits)


def _split(path: str, parts: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The folders and the parts of the name; and the joints of the name."""
    *folders, stem = path.rpartition(".")[0].split("/")
    # A folder's name that starts the file's name is one part, even if it is mary_ann.
    start = next((f for f in folders if not f.isalnum() and stem.startswith(f"{f}_")), "")
    if start and parts in PARTS[:2]:
        pieces = ["", start, *re.split(f"({parts})", stem[len(start) :])]
    else:
        pieces = re.split(f"({parts})", stem)
    return (*folders, *pieces[1::2]), tuple(pieces[::2])


def _hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))
