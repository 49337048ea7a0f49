"""From each way of describing a corpus to one listing of its recordings."""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from phonovar.corpus.manifests import SPANS_NEEDED, manifest_columns, read_manifest, whole_number
from phonovar.corpus.patterns import Pattern, pair, user_path
from phonovar.corpus.phones import is_pause, is_unclear
from phonovar.corpus.recordings import NOTE, Finding, Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.labels import holds_many, read_labels
from phonovar.formats.sheets import is_transcript_table, read_transcripts
from phonovar.formats.text import read_text

Mapping = dict[str, Any]


def likely_study(mapping: Mapping) -> str:
    if isinstance(manifest := mapping.get("manifest"), str):
        words = "word" in manifest_columns(user_path(manifest))
    else:
        words = "{word}" in str(mapping.get("audio")) or bool(mapping.keys() & {"spans", "split"})
    return "variance" if words else "identification"


def list_tokens(mapping: Mapping) -> Listing:
    """The variance study's tokens: a file each, rows of a manifest, or intervals of a word tier."""
    if "manifest" in mapping:
        return read_manifest(mapping, ["audio", "speaker", "word"])
    if "labels" not in mapping:
        return _from_patterns(mapping, "word", ["speaker", "word"])
    if not mapping.get("spans"):
        raise InputError(f"variance.corpus has labels. {SPANS_NEEDED}")
    listing = _from_patterns(mapping, "word", ["speaker"])
    recordings, listing.recordings = listing.recordings, []
    for recording in recordings:
        try:
            _add_words(listing, recording, mapping.get("time_unit"))
        except InputError as error:
            listing.problem(error, recording.audio)
    return listing


def list_sentences(mapping: Mapping) -> Listing:
    """The identification study's sentences, with labels, a transcript or neither."""
    if "manifest" not in mapping:
        listing = _from_patterns(mapping, "sentence", ["speaker", "sentence"])
        return _with_transcripts(listing, mapping)
    listing = read_manifest(mapping, ["audio", "speaker", "sentence"])
    # Among labelled recordings, a blank is an oversight and no wish for model-labelled classes.
    if labelled := [r for r in listing.recordings if r.labels or r.transcript]:
        for recording in listing.recordings:
            if not (recording.labels or recording.transcript):
                listing.leave_out("audio with no labels in the manifest", recording.audio)
        listing.recordings = labelled
    return listing


def list_unknown(mapping: Mapping) -> Listing:
    """Recordings of unknown speaker, each under its `{name}` or, if that is shared, its path."""
    text = "sentence" if "{sentence}" in mapping["audio"] else "name"
    listing = _with_transcripts(_from_patterns(mapping, text, []), mapping)
    uses, root = Counter(r.text for r in listing.recordings), Pattern(mapping["audio"]).root
    listing.recordings = [
        r._replace(text=r.text if uses[r.text] == 1 else os.path.relpath(r.audio, root), set=None)
        for r in listing.recordings
    ]
    return listing


LISTERS = {"variance": list_tokens, "identification": list_sentences, "unknown": list_unknown}


def _from_patterns(mapping: Mapping, text: str, required: list[str]) -> Listing:
    listing, audio = Listing(), Pattern(mapping["audio"])
    audio.require(required)
    files = audio.find(listing)
    other = Pattern(mapping.get("labels") or mapping.get("transcripts") or "")
    partners: dict[str, str] | None = None
    if "labels" in mapping or "transcripts" in mapping:
        one_for_all = "labels" in mapping and not other.fields and len(files) > 1
        if one_for_all and not (os.path.isfile(other.text) and holds_many(other.text)):
            raise InputError(f"pattern {other.text}: it needs the fields that name a recording")
        partners = pair(audio, files, other, listing)
    for path, fields in files.items():
        if partners is not None and path not in partners:
            continue
        try:
            given_set = whole_number(f"{path}: its set", fields.get("set"), 4)
        except InputError as error:
            listing.problem(error, path)
            continue
        listing.recordings.append(
            Recording(
                audio=path,
                speaker=fields.get("speaker", "") if required else "unknown",
                text=fields.get(text, "" if text == "word" else Path(path).stem),
                session=fields.get("session", ""),
                channel=mapping.get("channel"),
                labels=partners[path] if partners else None,
                tier=mapping.get("tier"),
                set=given_set,
                take=fields.get("take", ""),
            )
        )
    if "labels" in mapping:
        _refuse_shared_labels(listing)
    return listing


def _refuse_shared_labels(listing: Listing) -> None:
    """One recording's times do not fit another's audio, unless each has a tier in the file."""
    owners: dict[str, Recording] = {}
    is_shared = cache(holds_many)
    for recording in listing.recordings:
        first = owners.setdefault(labels := recording.labels or "", recording)
        own_tier = "{speaker}" in str(recording.tier)
        differ = (first.speaker != recording.speaker and not own_tier) or (
            first.session != recording.session
        )
        if differ and not is_shared(labels):
            raise InputError(
                f"{labels} would label both {first.audio} and {recording.audio}; "
                "put {speaker} and any {session} in the labels pattern, or {speaker} in tier"
            )


def _with_transcripts(listing: Listing, mapping: Mapping) -> Listing:
    """Each recording's file of text is its own transcript, or a table that holds it."""
    if "transcripts" not in mapping:
        return listing
    recordings, listing.recordings = listing.recordings, []
    ids = {name for r in recordings for name in (r.text, Path(r.audio).stem)}
    uses = Counter(recording.labels for recording in recordings)
    single = not Pattern(mapping["transcripts"]).fields

    @cache
    def table(path: str) -> dict[str, str] | None:
        is_table = (single and uses[path] > 1) or is_transcript_table(path, ids)
        return read_transcripts(path) if is_table else None

    for recording in recordings:
        try:
            if (texts := table(path := recording.labels or "")) is None:
                text = read_text(path)
            else:
                text = texts.get(Path(recording.audio).stem) or texts.get(recording.text, "")
        except InputError as error:
            if single:
                raise
            listing.problem(error, recording.audio)
            continue
        if text.strip():
            listing.recordings.append(recording._replace(labels=None, tier=None, transcript=text))
        else:
            listing.leave_out("audio with no transcript", recording.audio)
    return listing


def _add_words(listing: Listing, recording: Recording, time_unit: str | None) -> None:
    rate, seconds = header(recording.audio)
    path, notes = recording.labels or "", list[str]()
    intervals = read_labels(
        path,
        seconds,
        rate,
        kind="word",
        tier=recording.tier,
        speaker=recording.speaker,
        time_unit=time_unit,
        sentence=Path(recording.audio).stem,
        notes=notes,
    )
    listing.findings += [Finding(NOTE, note, path) for note in notes]
    if unclear := sum(is_unclear(label) for _, _, label in intervals):
        listing.leave_out("speech marked as unclear", path, unclear)
    tokens = [
        recording._replace(text=recording.text or label, start=start, end=end, take="")
        for start, end, label in intervals
        if not is_pause(label) and not is_unclear(label)
    ]
    if not tokens:
        raise InputError(f"{path}: marks no word; is it the right tier?")
    listing.recordings += tokens
