"""Listing a user's own corpus from its mapping in the config."""

from pathlib import Path
from typing import Any

from phonovar.corpus.manifests import SPANS_NEEDED, read_manifest, whole_number
from phonovar.corpus.patterns import Pattern, pair
from phonovar.corpus.phones import is_pause
from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.labels import read_labels
from phonovar.formats.sheets import read_transcripts
from phonovar.formats.text import read_text

Mapping = dict[str, Any]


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
            listing.recordings += _words(recording, mapping.get("time_unit"))
        except InputError as error:
            listing.problem(error, recording.audio)
    return listing


def list_sentences(mapping: Mapping) -> Listing:
    """The identification study's sentences, each with labels or a transcript."""
    if "manifest" not in mapping:
        return _with_transcripts(
            _from_patterns(mapping, "sentence", ["speaker", "sentence"]), mapping
        )
    listing = read_manifest(mapping, ["audio", "speaker", "sentence", "labels"])
    for recording in listing.recordings:
        if not recording.labels:
            listing.leave_out("audio with no labels in the manifest", recording.audio)
    listing.recordings = [recording for recording in listing.recordings if recording.labels]
    return listing


def list_unknown(mapping: Mapping) -> Listing:
    """Recordings of unknown speaker. They go by their paths, as their ids need not differ."""
    listing = _with_transcripts(_from_patterns(mapping, "sentence", []), mapping)
    listing.recordings = [r._replace(text=r.audio, set=None) for r in listing.recordings]
    return listing


def _from_patterns(mapping: Mapping, text: str, required: list[str]) -> Listing:
    listing, audio = Listing(), Pattern(mapping["audio"])
    audio.require(required)
    files = audio.find(listing)
    other = Pattern(mapping.get("labels") or mapping.get("transcripts") or "")
    partners: dict[str, str] | None = None
    if "labels" in mapping or other.fields:
        if len(files) > 1 and not other.fields:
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
                text=fields.get(text, Path(path).stem if text == "sentence" else ""),
                session=fields.get("session", ""),
                channel=mapping.get("channel"),
                labels=partners[path] if partners else None,
                tier=mapping.get("tier"),
                set=given_set,
            )
        )
    if "labels" in mapping:
        _refuse_shared_labels(listing)
    return listing


def _refuse_shared_labels(listing: Listing) -> None:
    """One speaker's times do not fit another's audio, unless each has a tier in the file."""
    owners: dict[str | None, Recording] = {}
    for recording in listing.recordings:
        first = owners.setdefault(recording.labels, recording)
        if first.speaker != recording.speaker and "{speaker}" not in str(recording.tier):
            raise InputError(
                f"{recording.labels} would label both {first.audio} and {recording.audio}; "
                "put {speaker} in the labels pattern, or in tier"
            )


def _with_transcripts(listing: Listing, mapping: Mapping) -> Listing:
    if "transcripts" not in mapping:
        return listing
    source = Pattern(mapping["transcripts"])
    table = {} if source.fields else read_transcripts(source.text)
    recordings, listing.recordings = listing.recordings, []
    for recording in recordings:
        try:
            text = read_text(recording.labels) if recording.labels else table.get(recording.text)
        except InputError as error:
            listing.problem(error, recording.audio)
            continue
        if text and text.strip():
            listing.recordings.append(recording._replace(labels=None, tier=None, transcript=text))
        else:
            listing.leave_out("audio with no transcript", recording.audio)
    return listing


def _words(recording: Recording, time_unit: str | None) -> list[Recording]:
    rate, seconds = header(recording.audio)
    intervals = read_labels(
        recording.labels or "",
        seconds,
        rate,
        kind="word",
        tier=recording.tier,
        speaker=recording.speaker,
        time_unit=time_unit,
    )
    tokens = [
        recording._replace(text=recording.text or label, start=start, end=end)
        for start, end, label in intervals
        if not is_pause(label)
    ]
    if not tokens:
        raise InputError(f"{recording.labels}: marks no word; is it the right tier?")
    return tokens
