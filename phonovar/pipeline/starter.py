"""`phonovar init`: a first config that fits the recordings in a folder."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from phonovar.errors import InputError
from phonovar.formats.text import read_text
from phonovar.names import natural, some
from phonovar.pipeline.guess.layout import Layout, Roles, layouts, list_files, literal, spread
from phonovar.pipeline.guess.roles import Reading
from phonovar.pipeline.guess.studies import Mapping, Proposal, for_layout, for_manifests
from phonovar.settings import WORKFLOW

EXAMPLE = WORKFLOW / "examples" / "own-recordings.yaml"
HEAD = """\
# Proposed by `phonovar init`. Write only what differs from the defaults: see docs/config.md.

name: my-study  # results go to results/my-study/
"""
SPANS = """\
    # QUESTION: what do the times mark? Remove the "# " before one of these lines.
    # spans: word  # whole words; phonovar looks for the vocalic part within them
    # spans: vocalic  # the vocalic parts themselves"""
NO_SPEAKER = (
    "I found no speakers in the names of the recordings. Give each speaker a folder, as in\n"
    "ann/open_01.wav, and run init again; or list the recordings in a manifest (docs/config.md)."
)
MOST_LAYOUTS = 4
PATH_KEYS = ("audio", "labels", "transcripts", "manifest")
MEANINGFUL = ("speaker", "word", "sentence", "session", "take")


class Starter(NamedTuple):
    config: str  # its paths start with the folder, as it was given
    summary: str  # for the terminal
    ready: bool  # whether it runs on the user's recordings as it stands


def propose(folder: Path) -> Starter:
    """Look at the folder's names and a few of its files. Nothing is written."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    paths = list_files(folder)
    found = layouts(paths)
    studies = {proposal.study: proposal for proposal in for_manifests(folder, paths)}
    unused = []
    for n, layout in enumerate([] if studies else found):
        proposal = for_layout(folder, paths, layout) if n < MOST_LAYOUTS else None
        if (
            proposal
            and proposal.reading
            and studies.setdefault(proposal.study, proposal) is proposal
        ):
            unused += proposal.reading.layout.misfits
        else:
            unused += [*layout.rows, *layout.misfits]
    if not studies:
        why = NO_SPEAKER if found else "I found no recordings here."
        return Starter(read_text(EXAMPLE), f"{why}\nThe config is an example to edit.", False)
    studies = {study: _within(folder, proposal) for study, proposal in studies.items()}
    summary = [line for proposal in studies.values() for line in _summary(proposal)]
    if unused:
        summary.append(f"Recordings that fit no pattern ({len(unused):,}): {some(unused, 3)}")
    config = "\n".join([HEAD, *map(_section, studies.values())])
    return Starter(config, _printable("\n".join(summary)), not any(map(_open, studies.values())))


def _within(folder: Path, proposal: Proposal) -> Proposal:
    start = f"{literal(folder.as_posix())}/" if folder.parts else ""
    mappings = [
        {key: start + value if key in PATH_KEYS else value for key, value in mapping.items()}
        for mapping in proposal.mappings
    ]
    spare = proposal.transcripts and _quoted(start + proposal.transcripts)
    notes = [f"To align the transcripts, put in place of labels: transcripts: {spare}"]
    return replace(proposal, mappings=mappings, notes=proposal.notes + (notes if spare else []))


def _open(proposal: Proposal) -> bool:
    return proposal.timed or bool(proposal.reading and not proposal.reading.settled)


def _summary(proposal: Proposal) -> list[str]:
    lines = [f"Found {proposal.found}, which suits the {proposal.study} study."]
    if reading := proposal.reading:
        layout, roles = reading.layout, reading.options[0]
        examples = spread(list(layout.rows), 3)
        lines += [f"  {key}: {value}" for key, value in proposal.mappings[0].items()]
        lines.append(f"  {len(layout.rows):,} recordings; {_counts(layout, roles)}")
        lines += [f"  {path}  ->  {_fields(layout, roles, path)}" for path in examples]
    lines += [f"  {note}" for note in proposal.notes]
    if _open(proposal):
        lines.append(
            "  I cannot tell everything from the files: answer the QUESTION in the config."
        )
    return lines


def _section(proposal: Proposal) -> str:
    lines = [f"{proposal.study}:", _comment(f"  # Found {proposal.found}."), "  corpus:"]
    if proposal.reading and (len(proposal.mappings) > 1 or not proposal.reading.settled):
        lines += _question(proposal.reading, proposal.mappings, proposal.study)
    else:
        lines += [f"    {key}: {_quoted(value)}" for key, value in proposal.mappings[0].items()]
    lines += [_comment(f"    # {note}") for note in proposal.notes]
    return "\n".join([*lines, *([SPANS] if proposal.timed else []), ""])


def _question(reading: Reading, mappings: list[Mapping], study: str) -> list[str]:
    """Each reading with what it means. Unless one is clearly right, none is switched on."""
    asked = "the speaker, and which the word" if study == "variance" else "the speaker"
    todo = 'Remove the "# " before the right pattern.'
    if reading.settled:
        todo = 'The first seems right; if it is not, move the "# ".'
    lines = [f"    # QUESTION: which part of the name is {asked}?", f"    # {todo}"]
    common = {k: v for k, v in mappings[0].items() if all(m[k] == v for m in mappings)}
    common.pop("audio", None)
    for n, (roles, mapping) in enumerate(zip(reading.options, mappings, strict=True)):
        off = "" if reading.settled and n == 0 else "# "
        lines.append(_comment(f"    ## If {_counts(reading.layout, roles)}:"))
        lines += [f"    {off}{k}: {_quoted(v)}" for k, v in mapping.items() if k not in common]
    return lines + [f"    {key}: {_quoted(value)}" for key, value in common.items()]


def _counts(layout: Layout, roles: Roles) -> str:
    named = {role: sorted(layout.values[i], key=natural) for i, role in roles.items()}
    return "; ".join(f"{r}s are {some(named[r], 3)}" for r in ("speaker", "word") if r in named)


def _fields(layout: Layout, roles: Roles, path: str) -> str:
    values = {role: layout.rows[path][i] for i, role in roles.items()}
    return ", ".join(f"{role} {values[role]}" for role in MEANINGFUL if role in values)


def _quoted(text: str) -> str:
    """JSON's strings are YAML's too."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _comment(text: str) -> str:
    return _printable(text.replace("\n", "?"))


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)
