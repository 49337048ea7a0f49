"""The study, and the corpus mapping, that fit a layout or a manifest."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from phonovar.errors import InputError
from phonovar.formats.sheets import read_sheet
from phonovar.pipeline.guess import listening, tiers
from phonovar.pipeline.guess.companions import Companion, companions
from phonovar.pipeline.guess.layout import Layout, Roles, spread
from phonovar.pipeline.guess.roles import Reading, read_speakers, read_words

Mapping = dict[str, str]

ENGLISH = re.compile(r"\b(the|and|of|to|you|that|with|she|his|this|it)\b", re.IGNORECASE)
TAKE = re.compile(r"(?<![a-z])(take|rep)\d", re.IGNORECASE)
NO_WORDS = (
    "These sound like words, but I cannot read a speaker, word and take from their names. "
    "For the variance study, name them like ann/open_01.wav, or list them in a manifest."
)
ALONE = "With no labels, phonovar finds the classes in the audio itself (model-labelled)."


@dataclass(frozen=True)
class Proposal:
    study: str
    found: str  # what the corpus seems to be
    mappings: list[Mapping]  # one for each way to read the names
    reading: Reading | None = None
    notes: list[str] = field(default_factory=list)
    timed: bool = False  # if so, only the user knows `spans`
    transcripts: str | None = None  # that could stand in for the labels


def for_layout(folder: Path, paths: list[str], layout: Layout) -> Proposal | None:
    """None if the names give no speaker."""
    beside = companions(folder, paths, layout)
    by_ear = partial(listening.word_column, folder, layout)
    for kind in (tiers.WORD_LIST, tiers.TAKES):
        if kind in beside:
            named = read_words(layout, False, by_ear) if kind == tiers.TAKES else None
            if reading := named or read_speakers(layout, sentences=False):
                mappings = _mappings(reading, "labels", beside[kind])
                return Proposal("variance", "labelled words", mappings, reading, timed=True)
    content = listening.content(folder, layout)
    single = content != listening.TAKES
    # A whole phrase may be repeated too, if the names say so.
    repeated = content != listening.SENTENCES or TAKE.search(Path(next(iter(layout.rows))).stem)
    if repeated and (reading := read_words(layout, single, by_ear)):
        mappings = [own | ({} if single else {"split": "pauses"}) for own in _mappings(reading)]
        return Proposal("variance", f"repeated {content}" if single else content, mappings, reading)
    if reading := read_speakers(layout, sentences=True):
        if content == listening.SENTENCES or tiers.PHONES in beside:
            return _identification(reading, beside)
        unsure = _identification(replace(reading, settled=False), beside)
        return replace(unsure, notes=[NO_WORDS, *unsure.notes])
    return None


def for_manifests(folder: Path, paths: list[str]) -> list[Proposal]:
    """Tables at the top of the folder, or one folder down, that list recordings."""
    tables = [p for p in paths if p.lower().endswith((".csv", ".tsv")) and p.count("/") < 2]
    found = []
    for path in spread(tables, 20):
        for study, text in (("variance", "word"), ("identification", "sentence")):
            with suppress(InputError):
                rows = [row for _, row in read_sheet(folder / path, ["audio", "speaker", text])]
                timed = text == "word" and any(row.get("start") or row.get("end") for row in rows)
                what = f"{path}, a manifest of {len(rows):,} {text}s"
                found.append(Proposal(study, what, [{"manifest": path}], timed=timed))
    return found


def _identification(reading: Reading, beside: dict[str, Companion]) -> Proposal:
    proposal = partial(Proposal, "identification", reading=reading)
    text = beside.get("text")
    if tiers.PHONES in beside:
        mappings = _mappings(reading, "labels", beside[tiers.PHONES])
        spare = _mappings(reading, "transcripts", text)[0]["transcripts"] if text else None
        return proposal("sentences with phone labels", mappings, transcripts=spare)
    if not text:
        return proposal("speech with no labels", _mappings(reading), notes=[ALONE])
    if len(ENGLISH.findall(text.text)) < 0.05 * len(text.text.split()):
        why = "The transcripts do not look like English, which is all that the aligner knows."
    elif not find_spec("pocketsphinx"):
        why = "To use the transcripts, install the align extra and run init again."
    else:
        return proposal("sentences with transcripts", _mappings(reading, "transcripts", text))
    return proposal("sentences", _mappings(reading), notes=[why, ALONE])


def _mappings(reading: Reading, key: str = "", companion: Companion | None = None) -> list[Mapping]:
    def mapping(roles: Roles) -> Mapping:
        roles = _all_named(reading.layout, roles)
        audio = {"audio": reading.layout.pattern(roles)}
        if companion is None:
            return audio
        return audio | {key: companion.pattern(reading.layout, roles)} | companion.keys

    return [mapping(roles) for roles in reading.options]


def _all_named(layout: Layout, roles: Roles) -> Roles:
    """Audio and labels pair on their fields, so every part that changes needs one."""
    others = [i for i, values in layout.values.items() if len(values) > 1 and i not in roles]
    return roles | {i: f"other{n or ''}" for n, i in enumerate(others)}
