"""Label files with a row for each interval: TIMIT, HTK, Audacity, ESPS and exported tables."""

import re
from collections import defaultdict
from itertools import takewhile

from phonovar.errors import InputError
from phonovar.formats import htk
from phonovar.formats.files import AnyPath
from phonovar.formats.text import Lines, number, split_row
from phonovar.formats.textgrid import Interval, Tier
from phonovar.formats.times import time_columns, time_heading

LABEL_COLUMNS = ("label", "labels", "text", "annotation")
OTHER_COLUMNS = ("", "tier", "file", "file path", "participant", "speaker")
ADVICE = (
    "; if it is a transcript, list it under transcripts, "
    "and if it is a table, head its columns start, end and label"
)


def esps(path: AnyPath, lines: Lines) -> list[Interval]:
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
    return intervals


def plain(path: AnyPath, lines: Lines) -> list[Interval]:
    """Start, end and label, with no header."""
    intervals: list[Interval] = []
    # HTK's alternative transcriptions follow ///. Audacity's frequencies have a row of their own.
    first = takewhile(lambda numbered: numbered[1].strip() != "///", lines)
    rows = {n: line for n, line in first if line.strip() != "." and not line.startswith("\\")}
    for n, line in zip(rows, htk.with_named_states(list(rows.values())), strict=True):
        if not (interval := _row(line)):
            advice = "" if intervals else ADVICE
            raise InputError(f"{path}, line {n}: expected a start, an end and a label{advice}")
        intervals.append(_ordered(path, n, interval))
    return intervals


def headed(path: AnyPath, lines: Lines) -> tuple[list[Tier], str | None] | None:
    """The tiers of a table whose first row names its times, and their unit if it says.

    ELAN exports a column for each tier, and Praat a column that names each row's tier.
    """
    for delimiter in "\t;, ":
        names = split_row(lines[0][1].lstrip("# "), delimiter) if lines else []
        if sum(time_heading(name) is not None for name in names) > 1:
            break
    else:
        return None
    try:
        times = time_columns(names)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not times:
        return None
    if all(map(time_heading, names)):
        names.append("label")
    others = [n for n in names if not time_heading(n) and n.lower() not in OTHER_COLUMNS]
    labels = [name for name in others if name.lower() in LABEL_COLUMNS] or others
    tier = next((name for name in names if name.lower() == "tier"), None)
    tiers = defaultdict(list)
    for n, line in lines[1:]:
        cells = line.split() if delimiter == " " else split_row(line, delimiter)
        row = dict(zip(names, cells + [""] * len(names), strict=False))
        if not (span := times.span(row)):
            raise InputError(f"{path}, line {n}: expected a start, an end and a label")
        for name in labels:
            tiers[row[tier] if tier else name].append(_ordered(path, n, Interval(*span, row[name])))
    return [Tier(name, intervals) for name, intervals in tiers.items()], times.unit


def _row(line: str) -> Interval | None:
    for delimiter in ("\t", None, ";", ","):
        if delimiter and delimiter not in line:
            continue
        cells = split_row(line, delimiter) if delimiter else line.split()
        first, second, label, fourth = [*cells, "", "", ""][:4]
        start, end = number(first), number(second)
        if start is not None and end is not None:
            # ELAN puts the duration before the label.
            lasts = fourth and (third := number(label)) and abs(end - start - third) < 0.002
            return Interval(start, end, fourth if lasts else label)
    return None


def _ordered(path: AnyPath, line: int, interval: Interval) -> Interval:
    if interval.end < interval.start:
        raise InputError(f"{path}, line {line}: the interval ends before it starts")
    return interval
