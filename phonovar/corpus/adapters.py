"""From each way of describing a corpus to one listing of its recordings."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from phonovar.corpus.manifests import manifest_columns, read_manifest, whole_number
from phonovar.corpus.partners import add_transcripts, audio_name, find_entries, refuse_shared_labels
from phonovar.corpus.patterns import Pattern, pair, user_path
from phonovar.corpus.phones import is_pause, is_unclear
from phonovar.corpus.recordings import NOTE, Finding, Listing, Recording
from phonovar.corpus.spans import SPANS_NEEDED
from phonovar.corpus.spellings import settle_words
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.labels import holds_many, read_labels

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
    if "labels" in mapping and not mapping.get("spans"):
        raise InputError(f"variance.corpus has labels. {SPANS_NEEDED}")
    fields = ["speaker"] if "labels" in mapping else ["speaker", "word"]
    listing = _from_patterns(mapping, "word", fields)
    if "labels" in mapping:
        recordings, listing.recordings = listing.recordings, []
        for recording in recordings:
            try:
                _add_words(listing, recording, mapping.get("time_unit"))
            except InputError as error:
                listing.problem(error, recording.audio)
    settle_words(listing, mapping.get("labels") or mapping["audio"])
    return listing


def list_sentences(mapping: Mapping) -> Listing:
    """The identification study's sentences, with labels, a transcript or neither."""
    if "manifest" not in mapping:
        return _from_patterns(mapping, "sentence", ["speaker", "sentence"])
    listing = read_manifest(mapping, ["audio", "speaker", "sentence"])
    find_entries(listing)
    return listing


def list_unknown(mapping: Mapping) -> Listing:
    """Recordings of unknown speaker, each under its `{name}` or, if that is shared, its path."""
    text = "sentence" if "{sentence}" in mapping["audio"] else "name"
    listing = _from_patterns(mapping, text, [])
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
        refuse_shared_labels(listing)
        find_entries(listing)
    elif "transcripts" in mapping:
        add_transcripts(listing, one_table=not other.fields)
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
        sentence=audio_name(recording),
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
