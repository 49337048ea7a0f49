"""Praat TextGrids.

Text is parsed here, once: Praat drops the phone after an interval of no length, and reads UTF-8
with a stray byte as Latin-1. Praat converts the binary and chronological forms.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import number, read_bytes, read_text

# Quoted text, a comment, or a number that stands alone; Praat passes over everything else.
VALUE = re.compile(r'"([^"]*(?:""[^"]*)*)"|!.*|(?<!\S)([-+.\d]\S*)')


class Interval(NamedTuple):
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Tier:
    name: str
    intervals: list[Interval] | None  # None for a tier of points, or one with no times


def is_textgrid(data: bytes) -> bool:
    marks = (b"ooTextFile", b"ooBinaryFile", b"chronological TextGrid")
    return any(mark in _head(data) for mark in marks)


def read_tiers(path: AnyPath) -> list[Tier]:
    text = read_text(path) if b"ooTextFile" in _head(read_bytes(path)) else _converted(path)
    values = (m[2] or m[1].replace('""', '"') for m in VALUE.finditer(text) if m.lastindex)
    _, kind = _take(path, values, 2)
    if not kind.startswith("TextGrid"):
        raise InputError(f"{path}: a Praat file, but not a TextGrid")
    _take(path, values, 2)  # its start and end
    count = "0" if "<absent>" in text[:400] else _take(path, values, 1)[0]
    tiers = [_tier(path, values) for _ in range(_size(path, count, "tiers"))]
    if next(values, None) is not None:
        raise InputError(f"{path}: holds more tiers or intervals than its sizes say")
    return tiers


def format_textgrid(tiers: dict[str, list[Interval]], seconds: float) -> str:
    """Praat's long text form, with the gaps between intervals filled."""
    span = ["xmin = 0", f"xmax = {seconds}"]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *span]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for n, (name, intervals) in enumerate(tiers.items(), 1):
        filled, time = [], 0.0
        for interval in [*intervals, Interval(seconds, seconds, "")]:
            filled += [Interval(time, interval.start, ""), interval]
            time = interval.end
        filled = [interval for interval in filled if interval.end > interval.start]
        lines += [f"item [{n}]:", 'class = "IntervalTier"', f"name = {_quoted(name)}", *span]
        lines.append(f"intervals: size = {len(filled)}")
        for i, (start, end, label) in enumerate(filled, 1):
            lines += [f"intervals [{i}]:", f"xmin = {start}", f"xmax = {end}"]
            lines.append(f"text = {_quoted(label)}")
    return "\n".join(lines) + "\n"


@cache
def from_trigraphs(label: str) -> str:
    r"""The symbols that Praat shows for a label typed in its way, as ə for \sw."""
    from parselmouth.praat import call  # here, as few files should pay for loading Praat

    grid = call("Create TextGrid", 0, 1, "tier", "")
    call(grid, "Set interval text", 1, 1, label)
    call(grid, "Convert to Unicode")
    return call(grid, "Get label of interval", 1, 1)


def _converted(path: AnyPath) -> str:
    import parselmouth

    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.TextGrid")
        try:
            parselmouth.read(os.path.abspath(path)).save_as_short_text_file(str(plain))
        except parselmouth.PraatError as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"{path}: Praat cannot read it ({cause})") from error
        return read_text(plain)


def _head(data: bytes) -> bytes:
    return data[:400].replace(b"\0", b"")


def _tier(path: AnyPath, values: Iterator[str]) -> Tier:
    kind, name, _start, _end, count = _take(path, values, 5)
    if kind not in ("IntervalTier", "TextTier"):
        raise InputError(f"{path}: a tier's size is wrong, or a quote is missing, near {kind!r}")
    size = _size(path, count, f'intervals in tier "{name}"')
    if kind == "TextTier":
        _take(path, values, 2 * size)
        return Tier(name, None)
    cells, intervals = _take(path, values, 3 * size), []
    for first, second, label in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
        start, end = number(first), number(second)
        if start is None or end is None:
            raise InputError(f'{path}: a time in tier "{name}" is not a number, near {first!r}')
        if end < start:
            raise InputError(f'{path}: in tier "{name}", "{label}" ends before it starts')
        intervals.append(Interval(start, end, label))
    return Tier(name, intervals)


def _take(path: AnyPath, values: Iterator[str], count: int) -> list[str]:
    if len(taken := list(islice(values, count))) < count:
        raise InputError(f"{path}: the TextGrid is cut short, or holds less than its sizes say")
    return taken


def _size(path: AnyPath, text: str, of: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f"{path}: expected the number of {of}, not {text!r}")
    return int(text)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
