"""Columns of times, under the headings that people and programs give them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from phonovar.errors import InputError
from phonovar.formats.text import number

ROLES = {
    "start": "start|begin|beginning|beg|onset|tmin|xmin",
    "end": "end|stop|finish|offset|tmax|xmax",
    "duration": "duration|dur",
}
UNITS = {
    "seconds": "s|secs?|seconds?|(hh_mm_|mm_)?ss(_ms|_msec)?",
    "milliseconds": "ms|msecs?|millis|milliseconds?",
    "samples": "samples?",
    "100ns": "100_?ns",
}
PER_SECOND = {"seconds": 1, "milliseconds": 1000, "100ns": 10**7}
CLOCK = re.compile(r"(?:(\d\d?):)?(\d\d?):([0-5]\d(?:[.,]\d+)?)")


@dataclass(frozen=True)
class TimeColumns:
    """A start, with an end or a duration. `unit` is None where the headings give none."""

    start: str
    end: str
    is_duration: bool
    unit: str | None

    def span(self, row: Mapping[str, str]) -> tuple[float, float] | None:
        """A row's start and end, in the columns' unit."""
        start, end = _time(row[self.start]), _time(row[self.end])
        if start is None or end is None:
            return None
        return start, round(start + end, 9) if self.is_duration else end


def time_columns(names: Sequence[str]) -> TimeColumns | None:
    """The columns that hold a span, such as `start (s)`, `End [ms]` or `onset`."""
    found: dict[str | None, dict[str, str]] = {}
    for name in sorted(names, key=lambda name: name.lower() not in ROLES):
        if meaning := time_heading(name):
            role, unit = meaning
            first = found.setdefault(unit, {}).setdefault(role, name)
            if first != name and first.lower() != role and not unit:
                raise InputError(f'both "{first}" and "{name}" could be the {role}; rename one')
    # A duration alone describes the file. A table may give its times in several units.
    if not any(roles.keys() - {"duration"} for roles in found.values()):
        return None
    for unit in UNITS:  # `start (ms)` beside a plain `end`
        if found.get(unit, {}).keys() & {"start", "end"}:
            found[unit] = found.get(None, {}) | found[unit]
    for last in ("end", "duration"):
        for unit in (None, *UNITS):
            if {"start", last} <= (roles := found.get(unit, {})).keys():
                return TimeColumns(roles["start"], roles[last], last == "duration", unit)
    listed = ", ".join(f'"{name}"' for roles in found.values() for name in roles.values())
    raise InputError(f"of times it has only {listed}; it needs a start and an end in one unit")


def time_heading(name: str) -> tuple[str, str | None] | None:
    """A heading's role and unit, if it names a time."""
    words = "_".join(re.findall(r"[^\W_]+", name.lower()))
    for role, usual in ROLES.items():
        if match := re.fullmatch(rf"(?:t_?|time_?)?(?:{usual})(?:_?time)?(?:_in)?_?(.*)", words):
            if not match[1]:
                return role, None
            for unit, spellings in UNITS.items():
                if re.fullmatch(spellings, match[1]):
                    return role, unit
    return None


def _time(text: str) -> float | None:
    if clock := CLOCK.fullmatch(text):
        hours, minutes, seconds = clock.groups("0")
        return round(3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", ".")), 9)
    return number(text)
