"""Ordering users' names, and making them safe to use in paths."""

import hashlib
import re
from collections.abc import Container


def natural(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts `s2` before `s10`, and keeps `01` and `001` apart."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def earlier_first(name: str) -> tuple[bool, list[str | int], str]:
    """A sort key for sessions or groups. `pre` goes before `post`, so a change reads forwards."""
    return not re.match("(pre|before|baseline)(?![a-z])|pre-?(op|test)", name.casefold()), *natural(
        name
    )


def slug(name: str) -> str:
    """A file name for any text, distinct even where the file system ignores case."""
    if re.fullmatch(r"[a-z0-9]{1,32}", name):
        return name
    readable = re.sub(r"[^A-Za-z0-9]+", "_", name)[:32]
    return f"{readable}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def some(names: list[str], most: int = 5) -> str:
    """The first few of a list, for a message."""
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def cell_keys(named: Container[str]) -> list[str]:
    """Those of a row's keys, or a table's columns, that name a cell."""
    return [key for key in ("speaker", "word", "session") if key in named]
