"""Tables too long to hold in memory."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.tables import write_csv


def write_parts(path: AnyPath, parts: Iterable[pd.DataFrame], **extras: Any) -> None:
    """As `write_csv` would write the parts one below the other."""
    with TemporaryDirectory() as folder, replacing(path) as partial, partial.open("wb") as whole:
        for part in parts:
            write_csv(piece := Path(folder, "part.csv"), part, **extras)
            text = piece.read_bytes()
            whole.write(text.partition(b"\n")[2] if whole.tell() else text)
