"""Writing whole files or none, and the JSON that jobs hand to one another."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

AnyPath = str | os.PathLike[str]


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only once it is written in full."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".partial.{target.name}")
    try:
        yield partial
        partial.replace(target)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def write_text(path: AnyPath, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")


def write_json(path: AnyPath, value: Any, indent: int | None = None) -> None:
    write_text(path, json.dumps(value, indent=indent, allow_nan=False) + "\n")


def read_json(path: AnyPath) -> Any:
    return json.loads(Path(path).read_bytes())


def read_merged(paths: Iterable[AnyPath]) -> dict[str, list[Any]]:
    """The lists in several JSON files, joined key by key."""
    merged: dict[str, list[Any]] = {}
    for path in paths:
        for key, value in read_json(path).items():
            if isinstance(value, list):
                merged.setdefault(key, []).extend(value)
    return merged
