"""What the files that are paired with recordings hold for each: its labels, or its text."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.collected import entries_for, id_forms
from phonovar.formats.labels import holds_many
from phonovar.formats.text import composed, read_text
from phonovar.formats.transcripts import is_transcript_table, read_transcripts


def audio_name(recording: Recording) -> str:
    """A recording's name in a file that holds many."""
    return composed(Path(recording.audio).stem)


def refuse_shared_labels(listing: Listing) -> None:
    """One recording's times do not fit another's audio, unless each has a tier in the file."""
    for labels, (first, *others) in _sharing(listing).items():
        for other in [] if holds_many(labels) else others:
            same = all(getattr(first, k) == getattr(other, k) for k in ("text", "session", "take"))
            if not same or (first.speaker != other.speaker and "{speaker}" not in str(other.tier)):
                raise InputError(
                    f"{labels} would label both {first.audio} and {other.audio}; put the fields "
                    "that tell them apart in the labels pattern, or {speaker} in tier"
                )


def find_entries(listing: Listing) -> None:
    """Leave out the recordings that an MLF or a CTM lacks, and refuse an entry that fits two."""
    missing = set()
    for labels, recordings in _sharing(listing).items():
        if not os.path.isfile(labels) or not holds_many(labels):
            continue
        name = os.path.basename(labels)
        owners: dict[int, Recording] = {}
        for recording in recordings:
            entries = entries_for(labels, recording.speaker, audio_name(recording))
            if not any(entries):
                missing.add(recording)
                listing.leave_out(f"audio whose name has no entry in {name}", recording.audio)
                continue
            line = min(rows[0][0] for rows in entries if rows)
            if (first := owners.setdefault(line, recording)).audio != recording.audio:
                raise InputError(
                    f"{labels}, line {line}: cannot tell whether this is {first.audio} or "
                    f"{recording.audio}; start the entries' names with the speaker's, or give "
                    "a file for each speaker and session"
                )
    listing.recordings = [r for r in listing.recordings if r not in missing]


def add_transcripts(listing: Listing, one_table: bool) -> None:
    """Each recording's file of text is its own transcript, or a table that holds it."""
    sharing = _sharing(listing)
    recordings, listing.recordings = listing.recordings, []
    ids = {name for recording in recordings for name in _ids(recording)}

    @cache
    def table(path: str) -> dict[str, str] | None:
        sentences = {r.audio if one_table else r.text for r in sharing.get(path, [])}
        is_table = len(sentences) > 1 or is_transcript_table(path, ids)
        return read_transcripts(path) if is_table else None

    for recording in recordings:
        try:
            if (texts := table(path := recording.labels or "")) is None:
                text = read_text(path)
            else:
                text = next((texts[name] for name in _ids(recording) if name in texts), "")
        except InputError as error:
            if one_table:
                raise
            listing.problem(error, recording.audio)
            continue
        if text.strip():
            listing.recordings.append(recording._replace(labels=None, tier=None, transcript=text))
        else:
            listing.leave_out("audio with no transcript", recording.audio)


def _ids(recording: Recording) -> list[str]:
    return [*id_forms(recording.speaker, audio_name(recording)), recording.text]


def _sharing(listing: Listing) -> dict[str, list[Recording]]:
    """The files that are paired with several recordings."""
    users = defaultdict(list)
    for recording in listing.recordings:
        users[recording.labels or ""].append(recording)
    return {path: group for path, group in users.items() if path and len(group) > 1}
