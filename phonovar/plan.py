"""What a run will work on, as far as the config and the corpora's file names tell."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from phonovar.config import Settings
from phonovar.corpus import aligned, own, public, selection
from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import Finding, Listing, Recording
from phonovar.demo import design
from phonovar.errors import InputError
from phonovar.formats.text import composed
from phonovar.names import cell_slug, slug

STUDIES = ("variance", "identification")
# For a file that is not there yet: a few seconds of audio.
USUAL_BYTES = 100_000


@dataclass(frozen=True)
class Corpus:
    source: str  # demo, fsdd, vcc2016, or the user's pattern or manifest
    mapping: dict[str, Any]  # empty for a built-in corpus
    speakers: dict[str, list[Recording]]  # by the slug of their names
    findings: list[Finding]
    rate: int
    folder: Path | None  # of a public corpus

    @property
    def synthetic(self) -> bool:
        return not self.mapping and self.source == "demo"

    @property
    def phone_set(self) -> str:
        return self.mapping.get("phone_set", "arpabet")

    @property
    def recordings(self) -> list[Recording]:
        return [recording for own in self.speakers.values() for recording in own]

    def cells(self, speaker: str, sessions: str) -> dict[str, dict[str, str]]:
        """The speaker, word and, if kept apart, session of each of a speaker's cells."""
        cells = dict.fromkeys(selection.cell_of(r, sessions) for r in self.speakers[speaker])
        return {
            cell_slug(word, session): {"speaker": name, "word": word}
            | ({"session": session} if session else {})
            for name, word, session in cells
        }

    def stamp(self, speaker: str) -> str:
        """Changes whenever one of the speaker's files does, even for an older one.

        Files that the workflow makes or downloads itself do not count, so the stamp is the
        same before and after they appear.
        """
        if self.synthetic:
            return ""
        paths = [r.audio for r in self.speakers[speaker]]
        if self.mapping and "transcripts" not in self.mapping:
            paths += [r.labels for r in self.speakers[speaker] if r.labels]
        receipt = _stat(str(self.folder / public.RECEIPT)) if self.folder else None
        return stamp(paths, after=receipt.st_mtime_ns if receipt else 0)

    def megabytes(self, speaker: str | None = None) -> float:
        recordings = self.speakers[speaker] if speaker else self.recordings
        found = map(_stat, {recording.audio for recording in recordings})
        return sum(stat.st_size if stat else USUAL_BYTES for stat in found) / 1e6


def stamp(paths: Iterable[str], after: int = 0) -> str:
    """A digest of the files' sizes and times. No tool can set back the time of last change."""
    states = [
        (path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        for path in dict.fromkeys(paths)
        if (stat := _stat(path)) and stat.st_ctime_ns > after
    ]
    return hashlib.sha256(ascii(states).encode()).hexdigest()


def plan(settings: Settings, results: Path) -> dict[str, Corpus]:
    """The corpus of each study that will run, and "unknown" if there are such recordings."""
    _stat.cache_clear()
    real = [study for study in STUDIES if settings[study]["corpus"] != "demo"]
    corpora, faults = {}, []
    for study in real or STUDIES:
        try:
            corpora[study] = _study(study, settings, results)
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    if mapping := settings["identification"]["unknown"]:
        listing = own.list_unknown(mapping)
        if not listing.recordings:
            reasons = listing.reasons[:20]
            raise InputError("\n".join(["identification.unknown: no usable recording", *reasons]))
        rate = corpora["identification"].rate
        corpora["unknown"] = _corpus(mapping, listing, rate, results / "unknown", None)
    if "variance" in corpora:
        _check_figures(settings["figures"], corpora["variance"].recordings)
    return corpora


def _study(study: str, settings: Settings, results: Path) -> Corpus:
    source, folder = settings[study]["corpus"], None
    if source == "demo":
        listing = design.listing(study, settings["demo"], results / study / "corpus")
    elif isinstance(source, str):
        folder = Path(user_path(settings["data_dir"]), source)
        listing = public.public_corpus(source).listing(folder)
        if source == "vcc2016":
            labels = results / "work" / "vcc2016-labels"
            listing.recordings = [
                r._replace(labels=public.label_path(labels, r.speaker, r.text))
                for r in listing.recordings
            ]
    else:
        manifest = Path(user_path(source.get("manifest", ""))).resolve()
        if "manifest" in source and manifest == (results / "variance" / "tokens.csv").resolve():
            raise InputError(f"{manifest}: this run would overwrite it; copy it elsewhere first")
        listing = (own.list_tokens if study == "variance" else own.list_sentences)(source)
    select = selection.select_tokens if study == "variance" else selection.select_sentences
    select(listing, settings[study])
    rate = selection.analysis_rate(listing, settings[study]["rate"])
    return _corpus(source, listing, rate, results / study, folder)


def _corpus(
    source: str | Settings, listing: Listing, rate: int, results: Path, folder: Path | None
) -> Corpus:
    mapping = {} if isinstance(source, str) else source
    by_name = defaultdict(list)
    for recording in listing.recordings:
        if recording.transcript:
            textgrid = aligned.textgrid_path(results / "aligned", recording)
            recording = recording._replace(labels=textgrid)
        by_name[recording.speaker].append(recording)
    speakers = {slug(name): recordings for name, recordings in by_name.items()}
    title = mapping.get("audio") or mapping.get("manifest") or str(source)
    return Corpus(title, mapping, speakers, listing.findings, rate, folder)


def _check_figures(figures: Settings, tokens: list[Recording]) -> None:
    speakers, words = {token.speaker for token in tokens}, {token.text for token in tokens}
    named = [("speaker", figures["speaker"], speakers), ("word", figures["word"], words)]
    for key, name, known in [*named, *(("pair", s, speakers) for s in figures["pair"] or [])]:
        if name and composed(name) not in known:
            raise InputError(f"figures.{key}: the variance study has no {name}")


@cache
def _stat(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None
