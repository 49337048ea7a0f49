"""The corpus check in words."""

from collections import defaultdict
from typing import Any

from phonovar.names import some

MOST_PROBLEMS = 100
MOST_ALIKE = 10
NAMES = {
    "variance": "variance corpus",
    "identification": "identification corpus",
    "unknown": "corpus of unknown speakers",
}


def describe(role: str, survey: dict[str, Any], most: int = 10**9) -> str:
    """Everything but the problems, naming at most `most` files for each finding."""
    rates = ", ".join(f"{count} at {rate} Hz" for rate, count in survey["rates"])
    lines = [
        f"== The {NAMES[role]}",
        f"{survey['files']} files, {survey['seconds'] / 60:.1f} minutes: {rates}. "
        f"Analysed at {survey['rate']} Hz.",
        "",
        "How names were read:",
        *(f"  {path}: {fields}" for path, fields in survey["examples"]),
        "",
        f"{survey['title'].capitalize()}:",
        *_aligned(survey["counts"]),
    ]
    for heading, groups in (("Left out", survey["left_out"]), ("Notes", survey["notes"])):
        lines += ["", f"{heading}:"] + (["  none"] if not groups else [])
        for group in groups:
            places = f" ({group['times']}): {some(group['where'], most)}" if group["where"] else ""
            lines.append(f"  {group['what']}{places}")
    return "\n".join(lines) + "\n"


def problems(role: str, survey: dict[str, Any]) -> str:
    """The problems for the terminal, with files that share a cause on one line; or nothing."""
    causes = defaultdict(list)
    for problem in survey["problems"]:
        place, _, cause = problem.partition(": ")
        causes[cause].append(place)
    lines = [
        line
        for cause, places in causes.items()
        for line in ([f"{some(places, MOST_ALIKE)}: {cause}"] if cause else places)
    ]
    if len(lines) > MOST_PROBLEMS:
        lines[MOST_PROBLEMS:] = [f"and more, in {role}/check.txt"]
    count = len(survey["problems"])
    heading = f"the {NAMES[role]} has {count} problem{'s' * (count > 1)}:"
    return "\n  - ".join([heading, *lines]) if count else ""


def in_full(role: str, survey: dict[str, Any]) -> str:
    listed = "".join(f"  {problem}\n" for problem in survey["problems"] or ["none"])
    return f"{describe(role, survey)}\nProblems:\n{listed}"


def left_out(role: str, survey: dict[str, Any]) -> str:
    """One line on what is left out, or nothing."""
    groups = [f"{group['what']} ({group['times']})" for group in survey["left_out"]]
    duplicates = [g["where"] for g in survey["left_out"] if g["what"] == "duplicate audio"]
    named = f". Duplicates: {some(duplicates[0], 3)}" if duplicates else ""
    return f"Left out of the {NAMES[role]}: {some(groups, 8)}{named}" if groups else ""


def _aligned(rows: list[list[Any]]) -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return [
        f"  {name:<{widths[0]}}"
        + "".join(f"  {cell:>{width}}" for cell, width in zip(cells, widths[1:], strict=True))
        for name, *cells in rows
    ]
