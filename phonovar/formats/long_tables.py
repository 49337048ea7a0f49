"""Tables too long to hold in memory."""

import io
import shutil
from collections.abc import Iterable
from typing import Any, BinaryIO

import pandas as pd

from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.tables import csv_text


def write_parts(path: AnyPath, parts: Iterable[pd.DataFrame], **extras: Any) -> None:
    """As `write_csv` would write the parts one below the other."""
    with replacing(path) as partial, partial.open("wb") as whole:
        for part in parts:
            _append(whole, io.BytesIO(csv_text(part, **extras).encode(errors="backslashreplace")))


def join_files(path: AnyPath, parts: Iterable[AnyPath]) -> None:
    """CSV files of ours with the same columns, one below the other."""
    with replacing(path) as partial, partial.open("wb") as whole:
        for part in parts:
            with open(part, "rb") as file:
                _append(whole, file)


def _append(whole: BinaryIO, part: BinaryIO) -> None:
    """Only the first part keeps its heading."""
    if whole.tell():
        part.readline()
    shutil.copyfileobj(part, whole)
