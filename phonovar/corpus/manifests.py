"""Manifests: a table with a row for each recording."""

import os
from typing import Any

from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.sheets import read_sheet
from phonovar.formats.text import number

SPANS_NEEDED = (
    "Say what they mark: add 'spans: word' to the corpus to look for the vocalic part within "
    "them, or 'spans: vocalic' to use them as they are"
)


def read_manifest(mapping: dict[str, Any], required: list[str]) -> Listing:
    """The third required column, word or sentence, is each recording's text."""
    path, listing = user_path(mapping["manifest"]), Listing()
    rows, folder = read_sheet(path, required), os.path.dirname(path)
    times = [row.get(name, "") for _, row in rows for name in ("start", "end")]
    if "word" in required and any(times):
        if not mapping.get("spans"):
            raise InputError(f"{path} has times. {SPANS_NEEDED}")
        if any("," in time for time in times) and any("." in time for time in times):
            line = next(n for n, row in rows if "," in row.get("start", "") + row.get("end", ""))
            raise InputError(
                f"{path}, line {line}: a time with a comma among times with a point; "
                "use one decimal mark, and none for thousands"
            )
    for line, row in rows:
        try:
            if row.get("left_out"):
                listing.leave_out(f"marked in the manifest: {row['left_out']}", row["audio"])
            else:
                listing.recordings.append(_recording(row, required, mapping, folder))
        except InputError as error:
            listing.problem(f"{path}, line {line}: {error}", _beside(folder, row["audio"]))
    return listing


def whole_number(name: str, text: str | None, most: int) -> int | None:
    if not text:
        return None
    value = number(text)
    if value is None or value % 1 or not 1 <= value <= most:
        raise InputError(f'{name} is "{text}", not a whole number from 1 to {most}')
    return int(value)


def _recording(
    row: dict[str, str], required: list[str], mapping: dict[str, Any], folder: str
) -> Recording:
    if empty := [name for name in required if not row[name] and name != "labels"]:
        raise InputError(f"no {' or '.join(empty)} is given")

    recording = Recording(
        audio=_beside(folder, row["audio"]),
        speaker=row["speaker"],
        text=row[required[2]],
        session=row.get("session", ""),
        channel=whole_number("channel", row.get("channel"), 1024) or mapping.get("channel"),
    )
    if "labels" in required:
        return recording._replace(
            labels=_beside(folder, row["labels"]) or None,
            tier=row.get("tier") or mapping.get("tier"),
            set=whole_number("set", row.get("set"), 4),
        )
    times = row.get("start", ""), row.get("end", "")
    start, end = map(number, times)
    if any(times) and (start is None or end is None or not 0 <= start < end):
        raise InputError('start "{}" and end "{}" are not a span in seconds'.format(*times))
    return recording._replace(start=start, end=end)


def _beside(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, user_path(path))) if path else ""
