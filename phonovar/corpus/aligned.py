"""The folder of aligned TextGrids, which users may correct in place.

Beside each TextGrid a hidden record says what it was made from and what was written, so that
a corrected file is recognised, used and never overwritten.
"""

import hashlib
from pathlib import Path
from typing import Any

from phonovar.corpus.recordings import Recording
from phonovar.formats.files import read_json, write_json, write_text
from phonovar.names import slug


def textgrid_path(folder: Path, recording: Recording) -> str:
    name = slug(recording.text) + (f"_set{recording.set}" if recording.set else "")
    return str(folder / slug(recording.speaker) / f"{name}.TextGrid")


def read_record(textgrid: Path) -> dict[str, Any]:
    path = _record_path(textgrid)
    return read_json(path) if path.exists() else {}


def correction(textgrid: Path) -> str:
    """A digest of the TextGrid if it is the user's work, and otherwise nothing."""
    if not textgrid.exists():
        return ""
    record, digest = read_record(textgrid), _digest(textgrid.read_bytes())
    return "" if digest == record.get("written") else digest + record.get("audio", "")


def is_missing(textgrid: Path) -> bool:
    """Whether the file is gone, as against never made because its alignment failed."""
    return not textgrid.exists() and "failure" not in read_record(textgrid)


def store(textgrid: Path, record: dict[str, Any], text: str | None) -> None:
    # In this order, a run killed at any point leaves nothing that passes for a correction.
    textgrid.unlink(missing_ok=True)
    written = {"written": _digest(text.encode())} if text else {}
    write_json(_record_path(textgrid), record | written)
    if text:
        write_text(textgrid, text)


def _record_path(textgrid: Path) -> Path:
    return textgrid.with_name(f".{textgrid.stem}.json")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
