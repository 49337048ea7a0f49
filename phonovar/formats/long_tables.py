"""Tables too long to hold in memory."""

import shutil
from collections.abc import Iterable
from typing import Any

import pandas as pd

from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.tables import csv_text


def write_parts(path: AnyPath, parts: Iterable[pd.DataFrame], **extras: Any) -> None:
    """As `write_csv` would write the parts one below the other."""
    with replacing(path) as partial, partial.open("wb") as whole:
        for part in parts:
            text = csv_text(part, **extras).encode(errors="backslashreplace")
            whole.write(text.partition(b"\n")[2] if whole.tell() else text)


def join_files(path: AnyPath, parts: Iterable[AnyPath]) -> None:
    """CSV files of ours with the same columns, one below the other."""
    with replacing(path) as partial, partial.open("wb") as whole:
        for part in parts:
            with open(part, "rb") as file:
                if whole.tell():
                    file.readline()
                shutil.copyfileobj(file, whole)
