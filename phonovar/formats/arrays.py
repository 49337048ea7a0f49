"""Arrays and dataclasses of arrays in NumPy's files. Nothing is pickled."""

import zlib
from dataclasses import fields
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath, replacing

Record = TypeVar("Record")


def flatten(record: Any, prefix: str = "") -> dict[str, np.ndarray]:
    """A dataclass's fields by name; a prefix lets several of a kind share a file."""
    return {prefix + field.name: getattr(record, field.name) for field in fields(record)}


def save(path: AnyPath, *records: Any, **arrays: Any) -> None:
    for record in records:
        arrays |= flatten(record)
    with replacing(path) as partial:
        np.savez(partial, allow_pickle=False, **arrays)


def load(path: AnyPath, kind: type[Record], prefix: str = "") -> Record:
    """Read only the fields of the dataclass `kind`."""
    with np.load(path) as file:
        return kind(*(file[prefix + field.name] for field in fields(kind)))  # type: ignore[arg-type]


def load_array(path: AnyPath, name: str) -> np.ndarray:
    with np.load(path) as file:
        return file[name]


def load_versioned(path: AnyPath, version: int, what: str) -> dict[str, np.ndarray]:
    """All arrays of a file that users keep, and that may be damaged or from a later release."""
    try:
        with np.load(path) as file:
            stored = dict(file)
        found = int(stored["version"])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise InputError(f"{path}: not phonovar's {what}, or damaged") from error
    if found > version:
        raise InputError(f"{path}: {what} of format {found}; it takes a later release of phonovar")
    return stored


def save_mappable(path: AnyPath, array: np.ndarray) -> None:
    """One array in an .npy file, for the frames that many jobs read."""
    with replacing(path) as partial:
        np.save(partial, array, allow_pickle=False)


def load_mapped(path: AnyPath) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r"))
