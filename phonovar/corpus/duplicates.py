"""The search for the same audio twice."""

from collections.abc import Hashable, Iterable


def later_copies(keys: Iterable[Hashable]) -> dict[int, int]:
    """The place of each key that came before, and the place where it first came."""
    first: dict[Hashable, int] = {}
    return {i: first[key] for i, key in enumerate(keys) if first.setdefault(key, i) != i}
