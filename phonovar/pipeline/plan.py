"""What a run will work on, as far as the config and the corpora's file names tell."""

import os
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from phonovar.corpus import public, receipts
from phonovar.corpus.corpus import Corpus
from phonovar.corpus.demo import design
from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import PROBLEM, Finding, Recording
from phonovar.corpus.selection import cells_of
from phonovar.corpus.sentences import READING_KEYS
from phonovar.corpus.textgrids import stored_grids
from phonovar.errors import InputError
from phonovar.formats.text import composed
from phonovar.names import slug
from phonovar.pipeline import stamps
from phonovar.settings import Settings
from phonovar.variance.cut_files import made_cuts

STUDIES = ("variance", "identification")
# For a file that is not there yet: a few seconds of audio.
USUAL_BYTES = 100_000
TELEPHONE_RATE = 8_000
WORD_JOBS = 32  # at most, as starting one costs as much as growing several cells
BATCH_RECORDINGS, BATCH_JOBS = 400, 8  # of unknown speaker: a job for so many, up to so many jobs


@dataclass(frozen=True)
class Plan:
    """One corpus as the workflow deals it to jobs. Speakers and words go by their slugs.

    A batch of recordings of unknown speaker is dealt as a speaker is.
    """

    corpus: Corpus
    results: Path  # of the run
    receipt: Path | None = None  # of the download that made, or will make, a public corpus
    _megabytes: dict[str, float] = field(default_factory=dict)
    _stamps: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def synthetic(self) -> bool:
        return not self.corpus.mapping and self.corpus.source == "demo"

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.corpus.listing.findings if finding.level == PROBLEM]

    @cached_property
    def speakers(self) -> dict[str, list[Recording]]:
        if self.corpus.study == "unknown":
            return _batches(self.corpus.listing.recordings)
        return {slug(name): own for name, own in self.corpus.speakers.items()}

    @cached_property
    def reading(self) -> dict[str, Any]:
        """How the files of a corpus of sentences are read."""
        mapping = {k: v for k, v in self.corpus.mapping.items() if k in READING_KEYS}
        if "dictionary" in mapping:
            mapping["dictionary"] = user_path(mapping["dictionary"])
        folder = str(self.results / self.corpus.study / "aligned")
        return {"rate": self.corpus.rate, "mapping": mapping, "folder": folder}

    def words(self, sessions: str) -> dict[str, list[dict[str, str]]]:
        """The cells of each job: one word's or, if there are many words, several words'.

        A word's job follows from its name, so that it stays when other words come or go.
        """
        cells, jobs = cells_of(self.corpus.listing.recordings, sessions), defaultdict(list)
        shared = len({cell["word"] for cell in cells}) > WORD_JOBS
        for cell in cells:
            name = slug(cell["word"])
            jobs[f"words-{zlib.crc32(name.encode()) % WORD_JOBS}" if shared else name].append(cell)
        return dict(jobs)

    def receipts(self, speaker: str) -> list[str]:
        """What has to be made before a speaker's audio can be read."""
        if self.synthetic:
            return [str(self.results / self.corpus.study / "corpus" / speaker / design.RECEIPT)]
        return [str(self.receipt)] if self.receipt else []

    def stamp(self, speaker: str) -> dict[str, Any]:
        """Taken once, since Snakemake asks again after it has removed the job's memo."""
        if speaker not in self._stamps:
            self._stamps[speaker] = self._stamp(speaker)
        return self._stamps[speaker]

    def _stamp(self, speaker: str) -> dict[str, Any]:
        recordings, study = self.speakers[speaker], self.corpus.study
        paths = stamps.source_files(recordings, self.reading["mapping"].get("dictionary"))
        if study == "variance":
            ours = made_cuts(self.results / study / "cuts", recordings)
        else:
            grids = stored_grids(Path(self.reading["folder"]), recordings)
            ours = [g for g, r in zip(grids, recordings, strict=True) if not r.labels]
        made = {
            k: v for path in self.receipts(speaker) for k, v in receipts.read(Path(path)).items()
        }
        memo = self.results / "work" / study / "memos" / f"{speaker}.json"
        return stamps.stamp(paths, ours, memo, made)

    def megabytes(self, speaker: str | None = None) -> float:
        """Of a speaker's audio, or of all."""
        if not self._megabytes:
            for name, recordings in self.speakers.items():
                paths = {recording.audio for recording in recordings}
                sizes = (os.path.getsize(p) if os.path.isfile(p) else USUAL_BYTES for p in paths)
                self._megabytes[name] = sum(sizes) / 1e6
            self._megabytes[""] = sum(self._megabytes.values())
        return self._megabytes[speaker or ""]


def plan(settings: Settings, results: Path) -> dict[str, Plan]:
    """The plan of each study that will run, and "unknown" if there are such recordings."""
    real = [study for study in STUDIES if settings[study]["corpus"] != "demo"]
    plans, faults = {}, []
    voices = settings["identification"]["voices"]
    for study in real if real or voices else STUDIES:
        try:
            whole = _whole_corpus(study, settings, results)
            plans[study] = replace(whole, corpus=whole.corpus.select(study, settings[study]))
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    if mapping := settings["identification"]["unknown"]:
        unknown = Corpus.of("unknown", mapping)
        if not unknown.listing.recordings:
            reasons = unknown.listing.reasons[:20]
            raise InputError("\n".join(["identification.unknown: no usable recording", *reasons]))
        # Only the labels are checked at this rate: each recording is compared at its own.
        unknown.listing.rate = TELEPHONE_RATE
        plans["unknown"] = Plan(unknown, results)
    if voices:
        _check_voices(Path(user_path(voices)), results)
    if "variance" in plans:
        _check_figures(settings["figures"], plans["variance"].corpus.listing.recordings)
    return plans


def _batches(recordings: list[Recording]) -> dict[str, list[Recording]]:
    """Runs of recordings. Files of one name stay together, for their TextGrids to be kept apart."""
    count = min(-(-len(recordings) // BATCH_RECORDINGS), BATCH_JOBS)
    homes, batches = dict[str, int](), defaultdict(list)
    for i, recording in enumerate(recordings):
        home = homes.setdefault(Path(recording.audio).stem.casefold(), i * count // len(recordings))
        batches[f"batch-{home + 1}"].append(recording)
    return dict(batches)


def _whole_corpus(study: str, settings: Settings, results: Path) -> Plan:
    source = settings[study]["corpus"]
    if source == "demo":
        listing = design.listing(study, settings["demo"], results / study / "corpus")
        return Plan(Corpus(study, "demo", {}, listing), results)
    if isinstance(source, str):
        published = public.PublicCorpus.load(source)
        folder = Path(user_path(settings["data_dir"]), published.name)
        receipt = folder / public.RECEIPT
        downloaded = receipt.exists() or not public.is_filled(folder)
        return Plan(Corpus.public(published, folder), results, receipt if downloaded else None)
    manifest = Path(user_path(source.get("manifest", ""))).resolve()
    if manifest in [
        (results / name).resolve()
        for name in (
            "variance/tokens.csv",
            "variance/consistency/tokens.csv",
            "identification/sets.csv",
        )
    ]:
        raise InputError(f"{manifest}: this run would overwrite it; copy it elsewhere first")
    return Plan(Corpus.of(study, source), results)


def _check_voices(path: Path, results: Path) -> None:
    if not path.is_file():
        raise InputError(f"identification.voices: there is no file {path}")
    if path.resolve() == (results / "identification" / "voices.npz").resolve():
        raise InputError(f"{path}: this run would replace it; copy it elsewhere, or change name")


def _check_figures(figures: Settings, tokens: list[Recording]) -> None:
    speakers, words = {token.speaker for token in tokens}, {token.text for token in tokens}
    named = [("speaker", figures["speaker"], speakers), ("word", figures["word"], words)]
    for key, name, known in [*named, *(("pair", s, speakers) for s in figures["pair"] or [])]:
        if name and composed(name) not in known:
            raise InputError(f"figures.{key}: the variance study has no {name}")
