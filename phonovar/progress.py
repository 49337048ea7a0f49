"""A progress bar for long work."""

from collections.abc import Iterable
from typing import Any, TextIO, TypeVar

Item = TypeVar("Item")

# Work that takes under a second shows nothing.
_style: dict[str, Any] = {"delay": 1, "leave": False}


def progress(items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
    from tqdm import tqdm  # slow to load, and most jobs show no bar

    return tqdm(items, what, total, **_style)


def show_on(stream: TextIO) -> None:
    """For a job, whose errors go to its log. It shares the terminal, so it speaks seldom."""
    _style.update(file=stream, delay=15, mininterval=10)
