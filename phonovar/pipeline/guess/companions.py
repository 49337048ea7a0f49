"""The labels and transcripts that go with recordings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.elan import read_eaf
from phonovar.formats.labels import read_labels
from phonovar.formats.text import read_text
from phonovar.formats.textgrid import Interval, read_tiers
from phonovar.formats.transcripts import read_transcripts
from phonovar.pipeline.guess import tiers
from phonovar.pipeline.guess.layout import Layout, Roles, literal, spread

SUFFIXES = (".textgrid", ".phn", ".phones", ".lab", ".eaf", ".ctm", ".wrd", ".words", ".txt")
TABLE = re.compile(r".*\.trans\.txt|text|(transcript|sentence|prompt).*\.(txt|[ct]sv)", re.I)
SAMPLE, MOST_COLLECTIONS = 12, 4

Pairs = dict[str, str]  # audio, and its file


@dataclass(frozen=True)
class Companion:
    """Files of one kind, as a few of them show it."""

    pairs: Pairs
    kind: str  # text, or one of the kinds in tiers.py
    keys: dict[str, str] = field(default_factory=dict)  # what the config must say of them
    text: str = ""

    def pattern(self, layout: Layout, roles: Roles) -> str:
        """The commonest way to get from a recording's fields to its file."""
        patterns, cells = Counter[str](), layout.cells(roles)
        for audio, path in self.pairs.items():
            fields = dict(zip(layout.rows[audio], cells, strict=True))
            *folders, name = path.split("/")
            if Path(name).stem == Path(audio).stem:
                name = layout.stem(roles) + Path(name).suffix
            elif len({Path(other).name for other in self.pairs.values()}) > 1:
                name = "*" + "".join(Path(name).suffixes)
            patterns["/".join([*(fields.get(f) or literal(f) for f in folders), name])] += 1
        return patterns.most_common(1)[0][0]


def companions(folder: Path, paths: list[str], layout: Layout) -> dict[str, Companion]:
    """By kind, the files that most of the recordings have."""
    sample = spread(list(layout.rows), SAMPLE)
    stems = {Path(audio).stem for audio in sample}
    namesakes, tables, collections = defaultdict(list), [], []
    for path in paths:
        name = path.rpartition("/")[2]
        stem, dot, suffix = name.rpartition(".")
        if stem in stems:
            namesakes[stem, dot + suffix.lower()].append(path)
        elif suffix.lower() in ("mlf", "ctm"):
            collections.append(path)
        elif TABLE.fullmatch(name):
            tables.append(path)
    candidates = [
        {a: _nearest(a, own) for a in sample if (own := namesakes[Path(a).stem, suffix])}
        for suffix in SUFFIXES
    ]
    candidates += [dict.fromkeys(sample, path) for path in collections[:MOST_COLLECTIONS]]
    found = [companion for pairs in candidates for companion in _read(folder, pairs)]
    if tables:
        found.append(_transcripts(folder, {audio: _nearest(audio, tables) for audio in sample}))
    return {c.kind: c for c in reversed(found) if 2 * len(c.pairs) >= len(sample)}


def _nearest(audio: str, paths: list[str]) -> str:
    folders = set(audio.split("/")[:-1])
    return max(paths, key=lambda path: len(folders.intersection(path.split("/"))))


def _transcripts(folder: Path, pairs: Pairs) -> Companion:
    texts, read = {}, cache(read_transcripts)
    for audio, table in pairs.items():
        with suppress(InputError, KeyError):
            texts[audio] = read(folder / table)[Path(audio).stem]
    return _text(pairs, texts)


def _text(pairs: Pairs, texts: dict[str, str]) -> Companion:
    return Companion({audio: pairs[audio] for audio in texts}, "text", {}, " ".join(texts.values()))


def _read(folder: Path, pairs: Pairs) -> Iterator[Companion]:
    named: dict[str, list[list[Interval]]] = defaultdict(list)
    texts, most = {}, 0
    for audio, path in pairs.items():
        try:
            own = _tiers(folder / audio, folder / path)
        except InputError:
            if path.lower().endswith((".txt", ".lab")):  # no times, so a transcript
                with suppress(InputError):
                    texts[audio] = read_text(folder / path)
            continue
        most = max(most, len(own))
        for name, intervals in own.items():
            named[name].append(intervals)
    yield _text(pairs, texts)
    for name, files in named.items():
        # A tier whose name changes from file to file, as "ann - phones" does, is found unaided.
        keys = {"tier": name} if most > 1 and 2 * len(files) > len(pairs) else {}
        if phone_set := tiers.phone_set(files):
            yield Companion(pairs, tiers.PHONES, keys | {"phone_set": phone_set})
        elif kind := tiers.word_kind(files):
            yield Companion(pairs, kind, keys)


def _tiers(audio: Path, path: Path) -> dict[str, list[Interval]]:
    if read := {".textgrid": read_tiers, ".eaf": read_eaf}.get(path.suffix.lower()):
        return {tier.name: tier.intervals for tier in read(path) if tier.intervals}
    rate, seconds = header(audio)
    return {"": read_labels(path, seconds, rate, speaker=audio.parent.name, sentence=audio.stem)}
