"""Manifests: a table with a row for each recording."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any

from phonovar import limits
from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import NOTE, Finding, Listing, Recording
from phonovar.corpus.spans import Spans
from phonovar.corpus.spellings import alike, one_spelling, settle_words
from phonovar.errors import InputError
from phonovar.formats.sheets import TITLE_ROWS, Row, Sheet
from phonovar.formats.text import number, read_text, require_legible

COLUMNS = "word sentence session take channel left_out labels transcript tier set".split()
# Other names for these two, so that labels or text are never passed over for the audio alone.
LABELS = ("labels", "label", "lab", "textgrid", "textgrids", "alignment")
TRANSCRIPTS = ("transcript", "transcripts", "transcription", "text")
# What R, pandas and people put in a cell that they mean to be empty.
EMPTY = {"", "na", "nan", "n/a", "none", "null", "-"}
KEPT = EMPTY | {"no", "n", "false", "0"}


def manifest_columns(path: str) -> set[str]:
    """The names of a manifest's columns, in lower case."""
    return set(_sheet(user_path(path), ["audio", "speaker"]).columns)


def read_manifest(mapping: dict[str, Any], required: list[str]) -> Listing:
    """The third required column, word or sentence, is each recording's text."""
    path, listing = user_path(mapping["manifest"]), Listing()
    sheet, folder = _sheet(path, required), os.path.dirname(path)
    rows = []
    for line, row in sheet:
        if row.get("left_out", "").lower() in KEPT:
            rows.append((line, row))
        else:
            listing.leave_out(f"marked in the manifest: {row['left_out']}", row["audio"])
    spans = Spans(path, sheet.columns, rows, mapping, required[2])
    for line, row in rows:
        try:
            listing.recordings.append(spans.add(_recording(row, required, mapping, folder), row))
        except InputError as error:
            listing.problem(f"{path}, line {line}: {error}", _beside(folder, row["audio"]))
    _settle_spellings(listing, path, required[2])
    if required[2] != "word" and not {*LABELS, *TRANSCRIPTS}.isdisjoint(sheet.columns):
        _leave_out_unlabelled(listing)
    unused = set(sheet.columns) - {*COLUMNS, *LABELS, *TRANSCRIPTS}
    for name in sorted(set(COLUMNS) - set(sheet.columns)):
        for typed in get_close_matches(name, unused, cutoff=0.8):
            what = f'the column "{typed}" is not used; did you mean {name}?'
            listing.findings.append(Finding(NOTE, what, path))
    return listing


def whole_number(name: str, text: str | None, most: int) -> int | None:
    if not text:
        return None
    value = number(text)
    if value is None or value % 1 or not 1 <= value <= most:
        raise InputError(f'{name} is "{text}", not a whole number from 1 to {most}')
    return int(value)


def _sheet(path: str, required: list[str]) -> Sheet:
    """Rows are counted before any is decoded, so that far too many cost no time or memory."""
    with suppress(OSError), open(path, "rb") as file:  # Sheet says why it cannot be opened
        rows = re.finditer(rb"\w[^\r\n]*", file.read(limits.TEXT_MEGABYTES * 10**6))
        if next(islice(rows, limits.RECORDINGS + TITLE_ROWS, None), None):
            raise InputError(f"{path}: past the limit of {limits.RECORDINGS:,} recordings")
    return Sheet(path, required, COLUMNS)


def _recording(row: Row, required: list[str], mapping: dict[str, Any], folder: str) -> Recording:
    def given(column: str) -> str:
        return "" if row.get(column, "").lower() in EMPTY else row[column]

    def name(column: str) -> str:
        return " ".join(row.get(column, "").split())  # one space of any kind

    if empty := [column for column in required if not row[column]]:
        raise InputError(f"no {' or '.join(empty)} is given")
    recording = Recording(
        audio=_beside(folder, row["audio"]),
        speaker=name("speaker"),
        text=name(required[2]),
        session=name("session"),
        channel=whole_number("channel", given("channel"), 1024) or mapping.get("channel"),
        take=row.get("take", ""),
    )
    if required[2] == "word":
        return recording
    labels = _beside(folder, given(next((name for name in LABELS if name in row), ""))) or None
    text = next((row[name] for name in TRANSCRIPTS if name in row), "")
    return recording._replace(
        labels=labels,
        transcript=None if labels else _transcript(text, folder),
        tier=given("tier") or mapping.get("tier"),
        set=whole_number("set", given("set"), 4),
    )


def _transcript(cell: str, folder: str) -> str | None:
    """The text itself, or that of the file which the cell names."""
    is_path = cell.lower().endswith((".txt", ".lab"))
    return (read_text(_beside(folder, cell)).strip() if is_path else cell) or None


def _leave_out_unlabelled(listing: Listing) -> None:
    """A blank cell is an oversight, and no wish for model-labelled classes."""
    for recording in listing.recordings:
        if not (recording.labels or recording.transcript):
            listing.leave_out("audio with no labels in the manifest", recording.audio)
    listing.recordings = [r for r in listing.recordings if r.labels or r.transcript]


def _settle_spellings(listing: Listing, path: str, noun: str) -> None:
    recordings = listing.recordings
    speakers = dict.fromkeys(recording.speaker for recording in recordings)
    require_legible(speakers, path)
    for group in alike(speakers):
        what = f"{' and '.join(group)} were kept as different speakers"
        listing.findings.append(Finding(NOTE, what, path))
    sessions, findings = one_spelling((r.session for r in recordings), "session", path)
    listing.findings += findings
    listing.recordings = [r._replace(session=sessions[r.session]) for r in recordings]
    if noun == "word":
        settle_words(listing, path, typed=True)


def _beside(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, user_path(path))) if path else ""
