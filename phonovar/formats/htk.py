"""What HTK's label files have beyond three columns: escapes, contexts and states."""

import re
from itertools import pairwise, takewhile

from phonovar.formats.text import composed
from phonovar.formats.textgrid import Interval

UNITS_PER_SECOND = 10**7
# From HVite -f -m: the times, a state, its score and, in a phone's first row, the phone.
STATE_ROW = re.compile(r"\s*(\d+ \d+) s(\d+)(?: -?\d+\.\d+)?(?: (\S+).*)?\s*")
# `a-b+c`, or `b+c` at a word's start. Not a stress (`ae+1`), a diacritic (`u_+`) or `+noise+`.
RIGHT_CONTEXT = re.compile(r"[^+]*[^+_]\+(?![012]$).")
CENTRE = re.compile(r"(?:[^-]+-)?((?:_\+|[^+])+)(?:\+.+)?")


def with_named_states(rows: list[str]) -> list[str]:
    """Rows of states that name their phone in a later column, in HTK's other form, `a[2]`."""
    matches = [match for match in takewhile(bool, map(STATE_ROW.fullmatch, rows)) if match]
    if len(matches) < len(rows) or not any(match[3] for match in matches):
        return rows
    return [match.expand(r"\1 \3[\2]") for match in matches]


def unescaped(label: str) -> str:
    """HTK quotes a name that starts with a quote, and writes what is not ASCII in octal."""

    def byte(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 8)]) if escape[1] else escape[2]

    bare = re.sub(r"""^(['"])(.+)\1(?=(\[\d+\])?$)""", r"\2", label).encode()
    return composed(
        re.sub(rb"""\\([0-3][0-7]{2})|\\([\\'"])""", byte, bare).decode(errors="replace")
    )


def phones(intervals: list[Interval]) -> list[Interval]:
    """Join the states `[2]`, `[3]`... of one phone, and reduce `a-b+c`, `a-b` and `b+c` to `b`."""
    has_context = _has_context([interval.label for interval in intervals])
    joined: list[Interval] = []
    previous = ""
    for start, end, label in intervals:
        name, state = re.findall(r"(?s)^(.*?)(?:\[(\d{1,3})\])?$", label)[0]
        if has_context and (centre := CENTRE.fullmatch(name)):
            name = centre[1]
        if state and previous and int(state) > int(previous) and name in ("", joined[-1].label):
            joined[-1] = joined[-1]._replace(end=end)
        else:
            joined.append(Interval(start, end, name))
        previous = state
    return joined


def _has_context(labels: list[str]) -> bool:
    """Without a sign of contexts somewhere, a hyphen is part of a name, as in TIMIT's ax-h."""
    return any(map(RIGHT_CONTEXT.match, labels)) or any(
        label != "ax-h" and label.startswith(f"{before.rpartition('-')[2]}-")
        for before, label in pairwise(labels)
    )
