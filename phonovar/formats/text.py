"""Users' text files, and the rows and numbers in them."""

import csv
import math
import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from charset_normalizer import from_bytes

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath

# Given every encoding, the detector takes IPA for Chinese and half of Western names for Czech.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# At its default of 0.2, a stray byte can make UTF-8 pass for Windows-1252.
MOST_NOISE = 0.05
# Left by pasting from the web, and by joining files that each start with a byte order mark.
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a"))
FILLED = re.compile(r"[^\s;,]")
# Signs that no name has among its letters: `Pawe³` was Paweł, `JosÃ©` José, and `É™` ə.
GARBLED = re.compile(
    r"[A-Za-z][£¥¼¾¿¯]|[£¥¼¾¯][a-z]|^[A-Z][a-z]*[¹³]|[ÂÃÅÉÊËÎ][¡-º¼-¿ƒ„†‡ˆ‰‹‘”˜™›]"
    # Letters that are Western, but not in these places: `Jiøí` was Jiří, and `Èapek` Čapek.
    r"|[A-Za-z]ø[áí]|[A-Z][a-z]+iæ$|È[ae][a-z]|ù[šž]|[a-z]ìk$"
)

Lines = list[tuple[int, str]]


def read_bytes(path: AnyPath) -> bytes:
    try:
        if os.path.getsize(path) > limits.TEXT_MEGABYTES * 10**6:
            raise InputError(f"{path}: larger than the limit of {limits.TEXT_MEGABYTES} MB")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_text(path: AnyPath) -> str:
    match = from_bytes(read_bytes(path), cp_isolation=ENCODINGS, threshold=MOST_NOISE).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(
            f"{path}: not a text file, or one with a stray byte or an unknown encoding; "
            "save it as plain text or CSV, in UTF-8"
        )
    return composed(text).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: AnyPath) -> Lines:
    """The lines that hold more than the delimiters of an empty row, with their numbers."""
    numbered = enumerate(read_text(path).translate(INVISIBLE).split("\n"), 1)
    return [(n, line) for n, line in numbered if FILLED.search(line)]


def composed(text: str) -> str:
    """One spelling for accented letters; macOS writes them in two parts in file names."""
    return unicodedata.normalize("NFC", text)


def require_legible(names: Iterable[str], where: object) -> None:
    if garbled := next(filter(GARBLED.search, names), None):
        raise InputError(
            f'{where}: "{garbled}" has garbled letters, from a stray byte or another encoding; '
            "mend it, and save the file in UTF-8"
        )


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
