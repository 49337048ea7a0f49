"""The corpus check in words."""

import warnings
from collections import defaultdict
from typing import Any

from phonovar.corpus.check import Check
from phonovar.corpus.recordings import LEFT_OUT, NOTE
from phonovar.errors import InputError
from phonovar.names import some

MOST_PROBLEMS = 100
MOST_ALIKE = 10
NAMES = {
    "variance": "variance corpus",
    "identification": "identification corpus",
    "unknown": "corpus of unknown speakers",
}


def describe(check: Check, most: int = 10**9) -> str:
    """Everything but the problems, naming at most `most` files for each finding."""
    rates = ", ".join(f"{count} at {rate} Hz" for rate, count in check.rates)
    # A questioned recording is compared in its own band.
    analysed = f" Analysed at {check.rate} Hz." * (check.role != "unknown")
    lines = [
        f"== The {NAMES[check.role]}",
        f"{check.files} files, {check.seconds / 60:.1f} minutes: {rates}.{analysed}",
        "",
        "How names were read:",
        *(f"  {path}: {fields}" for path, fields in check.examples),
        "",
        f"{check.title.capitalize()}:",
        *_aligned(check.counts),
    ]
    for heading, groups in (("Left out", check.groups(LEFT_OUT)), ("Notes", check.groups(NOTE))):
        lines += ["", f"{heading}:"] + (["  none"] if not groups else [])
        for group in groups:
            places = f" ({group['times']}): {some(group['where'], most)}" if group["where"] else ""
            lines.append(f"  {group['what']}{places}")
    return "\n".join(lines) + "\n"


def problems(check: Check) -> str:
    """The problems for the terminal, with files that share a cause on one line; or nothing."""
    causes = defaultdict(list)
    for problem in check.problems:
        place, _, cause = problem.partition(": ")
        causes[cause].append(place)
    lines = [
        line
        for cause, places in causes.items()
        for line in ([f"{some(places, MOST_ALIKE)}: {cause}"] if cause else places)
    ]
    if len(lines) > MOST_PROBLEMS:
        lines[MOST_PROBLEMS:] = [f"and more, in {check.role}/check.txt"]
    count = len(check.problems)
    heading = f"the {NAMES[check.role]} has {count} problem{'s' * (count > 1)}:"
    return "\n  - ".join([heading, *lines]) if count else ""


def in_full(check: Check) -> str:
    listed = "".join(f"  {problem}\n" for problem in check.problems or ["none"])
    return f"{describe(check)}\nProblems:\n{listed}"


def left_out(check: Check) -> str:
    """One line on what is left out, or nothing."""
    groups = [f"{g['what']} ({g['times']}: {some(g['where'], 1)})" for g in check.groups(LEFT_OUT)]
    return f"Left out of the {NAMES[check.role]}: {some(groups, 8)}" if groups else ""


def require_sound(check: Check) -> None:
    """For the library: an error that lists the problems, or a warning on what is left out."""
    if check.problems:
        raise InputError(problems(check))
    if summary := left_out(check):
        warnings.warn(summary, stacklevel=4)


def _aligned(rows: list[list[Any]]) -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return [
        f"  {name:<{widths[0]}}"
        + "".join(f"  {cell:>{width}}" for cell, width in zip(cells, widths[1:], strict=True))
        for name, *cells in rows
    ]
