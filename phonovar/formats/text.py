"""Users' text files, and the rows and numbers in them."""

import csv
import math
import os
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: AnyPath) -> bytes:
    try:
        if os.path.getsize(path) > limits.TEXT_MEGABYTES * 10**6:
            raise InputError(f"{path}: larger than the limit of {limits.TEXT_MEGABYTES} MB")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_text(path: AnyPath) -> str:
    # Phonetic symbols look like noise to the detector, which would then take `a˥` for `aË¥`.
    # Given one byte to rate and no limit on noise, it takes the first encoding that fits the file.
    data = read_bytes(path)
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=ENCODINGS)
    if not match or "\0" in (text := str(match.best())):
        raise InputError(f"{path}: not a text file; save it as plain text or CSV, in UTF-8")
    return composed(text).replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """One spelling for accented letters; macOS writes them in two parts in file names."""
    return unicodedata.normalize("NFC", text)


def split_row(line: str, delimiter: str) -> list[str]:
    """The cells of one line. A quote that no spreadsheet wrote, as in SAMPA `"a:`, is text."""
    try:
        cells = next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        cells = line.split(delimiter)
    return [cell.strip() for cell in cells]


def number(text: str) -> float | None:
    """A finite number with a decimal point or comma, or None."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None
