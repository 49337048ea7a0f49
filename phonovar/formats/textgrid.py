"""Praat TextGrids, read by Praat itself."""

import os
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import read_bytes, read_text

USUAL_NAMES = {
    "phone": "phones?|phons|phonemes?|phonetic|segments?|MAU",
    "word": "words?|ORT|ORT-MAU",
}
# Quoted text, a comment, or a number that stands alone; Praat passes over everything else.
VALUE = re.compile(r'"([^"]*(?:""[^"]*)*)"|!.*|(?<!\S)([-+\d]\S*)')


class Interval(NamedTuple):
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Tier:
    name: str
    intervals: list[Interval] | None  # None for a point tier


def is_textgrid(data: bytes) -> bool:
    marks = (b"ooTextFile", b"ooBinaryFile", b"chronological TextGrid")
    return any(mark in _head(data) for mark in marks)


def read_tiers(path: AnyPath) -> list[Tier]:
    praat = _praat()
    try:
        grid = praat.read(os.path.abspath(path))
    except praat.PraatError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{path}: Praat cannot read it ({cause})") from error
    if not isinstance(grid, praat.TextGrid):
        raise InputError(f"{path}: a Praat file, but not a TextGrid")
    # Asking Praat for each interval takes fifty times as long as having it write them all plainly.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.TextGrid")
        grid.save_as_short_text_file(str(plain))
        tiers = _tiers(path, read_text(plain))
    # Praat keeps one interval for each start, and so loses the phone after a pause of no length.
    lossy = any(start == end for tier in tiers for start, end, _ in tier.intervals or [])
    if lossy and b"ooTextFile" in _head(read_bytes(path)):
        return _tiers(path, read_text(path))
    return tiers


def read_tier(path: AnyPath, tier: str | int | None, kind: str, speaker: str) -> list[Interval]:
    """A tier by name or number; by default the usual one for `kind`, "phone" or "word"."""
    tiers = read_tiers(path)
    usable = {n: t for n, t in enumerate(tiers, 1) if t.intervals is not None}
    if tier is None:
        matches = _named(usable, rf"(.* - )?({USUAL_NAMES[kind]})") or list(usable)
        if len(matches) > 1:
            own = _named(usable, rf"(?-i:{re.escape(speaker)}) - ({USUAL_NAMES[kind]})")
            matches = own or matches
    else:
        name = str(tier).replace("{speaker}", speaker).strip()
        matches = [n for n, t in usable.items() if t.name.strip() == name]
        if not matches or isinstance(tier, int):
            matches = [n for n in usable if str(n) == name]
    if len(matches) != 1:
        wanted = f"could hold the {kind}s" if tier is None else f"is named {tier}"
        listed = ", ".join(
            f'{n} "{t.name}"{"" if n in usable else " (points)"}' for n, t in enumerate(tiers, 1)
        )
        raise InputError(
            f"{path}: {'more than one' if matches else 'no'} interval tier {wanted}. "
            f"Its tiers are {listed}; set tier to a name or a number"
        )
    return usable[matches[0]].intervals or []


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
    call = _praat().praat.call
    grid = call("Create TextGrid", 0, 1, "tier", "")
    call(grid, "Set interval text", 1, 1, label)
    call(grid, "Convert to Unicode")
    return call(grid, "Get label of interval", 1, 1)


@cache
def _praat() -> ModuleType:
    import parselmouth  # here, as only TextGrids should pay for loading Praat

    # As on Windows, where such files come from; its default on Linux has no œ.
    parselmouth.praat.call("Text reading preferences", "try UTF-8, then Windows Latin-1")
    return parselmouth


def _head(data: bytes) -> bytes:
    return data[:200].replace(b"\0", b"")


def _tiers(path: AnyPath, text: str) -> list[Tier]:
    """The tiers in the long or short text of a TextGrid that Praat has accepted."""
    found = VALUE.finditer(text.partition("<exists>")[2])
    values = (m[2] or m[1].replace('""', '"') for m in found if m.lastindex)
    tiers = []
    for _ in range(int(next(values, 0))):
        kind, name, _start, _end, size = (next(values, "") for _ in range(5))
        width = 3 if kind == "IntervalTier" else 2
        try:
            rows = [[next(values, "") for _ in range(width)] for _ in range(int(size))]
            intervals = [Interval(float(r[0]), float(r[1]), r[2]) for r in rows if width == 3]
        except ValueError:
            raise InputError(f'{path}: a time in tier "{name}" is not a number') from None
        tiers.append(Tier(name, intervals if width == 3 else None))
    return tiers


def _named(tiers: dict[int, Tier], pattern: str) -> list[int]:
    return [n for n, t in tiers.items() if re.fullmatch(pattern, t.name.strip(), re.IGNORECASE)]


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
