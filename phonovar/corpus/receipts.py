"""Receipts: which files phonovar put in a folder, and what they held."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from phonovar.formats.files import AnyPath, read_json, write_json

VERSION = 1


def file_digest(path: AnyPath) -> str | None:
    """None if there is no such file to read."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None


def write(receipt: Path, names: Iterable[str]) -> None:
    """The names are relative to the receipt's folder."""
    digests = {name: digest for name in names if (digest := file_digest(receipt.parent / name))}
    write_json(receipt, {"version": VERSION, "files": digests})


def read(receipt: Path) -> dict[str, str]:
    """Each file's digest, by its path. A receipt that lists no files vouches for none."""
    try:
        files = read_json(receipt)["files"]
    except (OSError, ValueError):
        return {}
    return {str(receipt.parent / name): digest for name, digest in files.items()}
