"""A progress bar for the library's long work."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], what: str) -> Iterable[Item]:
    """Work that takes under a second shows nothing."""
    return tqdm(items, what, delay=1, leave=False)
