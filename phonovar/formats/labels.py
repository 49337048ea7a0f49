"""Label files of every format, as one list of intervals in seconds.

The content decides the format, because `.lab` is used for three of them.
"""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from phonovar.errors import InputError
from phonovar.formats import htk
from phonovar.formats.files import AnyPath, write_text
from phonovar.formats.text import number, read_bytes, read_text, split_row
from phonovar.formats.textgrid import Interval, is_textgrid, read_tier

# Labels may pass either end of the audio by this much, as aligners' last frames do.
OVERRUN_SECONDS = 0.05
# Whole-number times are in the unit that makes them end within this range of the audio's length.
PLAUSIBLE_LENGTH = (0.25, 2)

Lines = list[tuple[int, str]]


def read_labels(
    path: AnyPath,
    seconds: float,
    rate: int,
    *,
    kind: str = "phone",
    tier: str | int | None = None,
    speaker: str = "",
    time_unit: str | None = None,
) -> list[Interval]:
    """The labelled intervals, in order, for audio of the given length and rate."""
    if is_textgrid(read_bytes(path)):
        intervals = read_tier(path, tier, kind, speaker)
    else:
        numbered = enumerate(read_text(path).split("\n"), 1)
        lines = [(n, line) for n, line in numbered if re.search(r"[^\s;,]", line)]
        marks = [i for i, (_, line) in enumerate(lines) if line.strip() == "#"]
        if marks:
            intervals = _esps(path, lines[marks[0] + 1 :])
        else:
            intervals = _columns(path, lines)
            unit = _units_per_second(path, intervals, seconds, rate, time_unit)
            name = htk.unescaped if unit == htk.UNITS_PER_SECOND else str
            intervals = [Interval(a / unit, b / unit, name(label)) for a, b, label in intervals]
            if kind == "phone":
                intervals = htk.phones(intervals)
    labelled = [Interval(a, b, label.strip()) for a, b, label in intervals if label.strip()]
    return sorted(labelled, key=lambda interval: interval[:2])


def clip(path: AnyPath, intervals: list[Interval], seconds: float) -> tuple[list[Interval], int]:
    """Keep intervals within the audio; also return how many had to be clipped."""
    kept, clipped = [], 0
    for start, end, label in intervals:
        if start < -OVERRUN_SECONDS or end > seconds + OVERRUN_SECONDS:
            raise InputError(
                f'{path}: "{label}" runs from {start:g} to {end:g} s, '
                f"but the recording is {seconds:g} s long"
            )
        clipped += start < -5e-4 or end > seconds + 5e-4
        kept.append(Interval(min(max(start, 0), seconds), min(max(end, 0), seconds), label))
    return kept, clipped


def write_labels(path: AnyPath, intervals: Iterable[Interval]) -> None:
    write_text(path, "".join(f"{a:.4f} {b:.4f} {label}\n" for a, b, label in intervals))


def _esps(path: AnyPath, lines: Lines) -> list[Interval]:
    """End time, colour and label; each interval starts where the last one ended."""
    intervals, start = [], 0.0
    for n, line in lines:
        time, colour, label = [*line.split(None, 2), "", ""][:3]
        end = number(time)
        if not re.fullmatch(r"(-?\d+)?", colour):
            raise InputError(
                f"{path}, line {n}: after a line with only #, as in ESPS files, "
                "expected an end time, a colour number and a label"
            )
        if end is None or end < start:
            raise InputError(f"{path}, line {n}: expected an end time of at least {start:g} s")
        intervals.append(Interval(start, end, label.partition(";")[0]))
        start = end
    if not intervals:
        raise InputError(f"{path}: holds no labels")
    return intervals


def _columns(path: AnyPath, lines: Lines) -> list[Interval]:
    """Start, end and label, as TIMIT, HTK and Audacity write them."""
    intervals: list[Interval] = []
    # HTK's alternative transcriptions follow ///. Audacity's frequencies have a row of their own.
    first = takewhile(lambda numbered: numbered[1].strip() != "///", lines)
    rows = {n: line for n, line in first if line.strip() != "." and not line.startswith("\\")}
    for n, line in zip(rows, htk.with_named_states(list(rows.values())), strict=True):
        if interval := _row(line):
            if interval.end < interval.start:
                raise InputError(f"{path}, line {n}: the interval ends before it starts")
            intervals.append(interval)
        elif line.startswith("#!MLF!#"):
            raise InputError(f"{path}: an HTK master label file; give a file for each recording")
        elif intervals or not re.match(r'"?(start|begin|tmin)\w*\W+(end|stop|tmax)', line.lower()):
            advice = "" if intervals else "; if it is a transcript, list it under transcripts"
            raise InputError(f"{path}, line {n}: expected a start, an end and a label{advice}")
    if not intervals:
        raise InputError(f"{path}: holds no labels")
    return intervals


def _row(line: str) -> Interval | None:
    for delimiter in ("\t", None, ";", ","):
        if delimiter and delimiter not in line:
            continue
        cells = split_row(line, delimiter) if delimiter else line.split()
        first, second, label = [*cells, "", ""][:3]
        start, end = number(first), number(second)
        if start is not None and end is not None:
            return Interval(start, end, label)
    return None


def _units_per_second(
    path: AnyPath, intervals: list[Interval], seconds: float, rate: int, time_unit: str | None
) -> float:
    units = {"seconds": 1, "samples": rate, "100ns": htk.UNITS_PER_SECOND, "milliseconds": 1000}
    if time_unit:
        return units[time_unit]
    last = max(interval.end for interval in intervals)
    if any(a % 1 or b % 1 for a, b, _ in intervals):
        return 1
    # Milliseconds are never guessed: they look like samples in a recording that is mostly pause.
    for name in ("seconds", "samples", "100ns"):
        if PLAUSIBLE_LENGTH[0] <= last / units[name] / seconds <= PLAUSIBLE_LENGTH[1]:
            return units[name]
    if Path(path).suffix.lower() in (".phn", ".wrd"):
        return rate
    raise InputError(
        f"{path}: cannot tell the unit of its times, which end at {last:.0f} in a recording of "
        f"{seconds:g} s; set time_unit to one of {', '.join(units)}"
    )
