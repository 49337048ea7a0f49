"""The labels and transcripts that go with recordings."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from phonovar.corpus.phones import UNKNOWN, PhoneSet, is_pause
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.labels import read_labels
from phonovar.formats.sheets import read_transcripts
from phonovar.formats.text import read_text
from phonovar.formats.textgrid import Interval, read_tiers
from phonovar.pipeline.guess.layout import Layout, Roles, literal, spread

SUFFIXES = (".textgrid", ".phn", ".phones", ".lab", ".eaf", ".wrd", ".words", ".txt")
TABLE = re.compile(
    r"(\.trans\.txt|(^|/)(text|(transcript|sentence|prompt)[^/]*\.(txt|[ct]sv)))$", re.I
)
PHONE_SETS = ("arpabet", "timit", "ipa", "sampa")
PHONE_SECONDS, MOST_UNKNOWN = 0.2, 0.1
FEWEST_TAKES = 3
SAMPLE = 12


@dataclass(frozen=True)
class Companion:
    """Files of one kind, as a few of them show it."""

    pairs: dict[str, str]  # audio, and its file
    kind: str  # phones, words (each said several times), text or table
    keys: dict[str, str] = field(default_factory=dict)  # what the config must say of them
    text: str = ""

    def pattern(self, layout: Layout, roles: Roles) -> str:
        """The commonest way to get from a recording's fields to its file."""
        patterns: Counter[str] = Counter()
        for audio, path in self.pairs.items():
            row, cells = layout.rows[audio], layout.cells(roles)
            fields = {value: cell for value, cell in zip(row, cells, strict=True) if cell != value}
            *folders, name = path.split("/")
            if self.kind != "table":
                name = layout.stem(roles) + Path(name).suffix
            elif len(set(self.pairs.values())) > 1:
                name = "*" + "".join(Path(name).suffixes) if "." in name else name
            patterns["/".join([*(fields.get(f) or literal(f) for f in folders), name])] += 1
        return patterns.most_common(1)[0][0]


def companions(folder: Path, paths: list[str], layout: Layout) -> dict[str, Companion]:
    """By kind, the files that most of the recordings have."""
    sample, found = spread(list(layout.rows), SAMPLE), dict[str, Companion]()
    stems, alike = {Path(audio).stem for audio in sample}, defaultdict(list)
    for path in paths:
        stem, dot, suffix = path.rpartition("/")[2].rpartition(".")
        if stem in stems:
            alike[stem, dot + suffix.lower()].append(path)
    for suffix in SUFFIXES:
        pairs = {a: _nearest(a, own) for a in sample if (own := alike[Path(a).stem, suffix])}
        if 2 * len(pairs) >= len(sample):
            for companion in _read(folder, pairs):
                found.setdefault(companion.kind, companion)
    if tables := [path for path in paths if path.endswith(("xt", "sv")) and TABLE.search(path)]:
        pairs, said = {}, ""
        for audio in sample:
            with suppress(InputError, KeyError):
                said += (
                    " "
                    + read_transcripts(folder / (table := _nearest(audio, tables)))[
                        Path(audio).stem
                    ]
                )
                pairs[audio] = table
        if 2 * len(pairs) >= len(sample):
            found["table"] = Companion(pairs, "table", text=said)
    return found


def _nearest(audio: str, paths: list[str]) -> str:
    folders = set(audio.split("/")[:-1])
    return max(paths, key=lambda path: len(folders.intersection(path.split("/"))))


def _read(folder: Path, pairs: dict[str, str]) -> list[Companion]:
    tiers: dict[str, list[list[Interval]]] = defaultdict(list)
    said = ""
    for audio, path in pairs.items():
        try:
            for name, intervals in _tiers(folder / audio, folder / path).items():
                tiers[name].append([i for i in intervals if not is_pause(i.label.strip())])
        except InputError:
            if path.lower().endswith((".txt", ".lab")):  # no times, so a transcript
                with suppress(InputError):
                    said += " " + read_text(folder / path)
    found = [Companion(pairs, "text", text=said)] if said.strip() and not tiers else []
    for name, files in tiers.items():
        intervals = [interval for own in files for interval in own]
        if not intervals:
            continue
        # A tier whose name changes from file to file, as "ann - phones" does, is found unaided.
        keys = {"tier": name} if name and len(tiers) > 1 and 2 * len(files) > len(pairs) else {}
        labels = [interval.label.strip() for interval in intervals]
        short = median(end - start for start, end, _ in intervals) < PHONE_SECONDS
        if short and (phone_set := _phone_set(labels)):
            found.append(Companion(pairs, "phones", keys | {"phone_set": phone_set}))
        elif (
            median(len(own) / max(len({i.label for i in own}), 1) for own in files) >= FEWEST_TAKES
        ):
            found.append(Companion(pairs, "words", keys))
    return found


def _tiers(audio: Path, path: Path) -> dict[str, list[Interval]]:
    if path.suffix.lower() == ".textgrid":
        return {tier.name: tier.intervals for tier in read_tiers(path) if tier.intervals}
    rate, seconds = header(audio)
    return {"": read_labels(path, seconds, rate)}


def _phone_set(labels: list[str]) -> str | None:
    """The first of the sets that know the most labels, if that is nearly all."""
    sets = {name: PhoneSet(name) for name in PHONE_SETS}
    unknown = {n: sum(s.classify(label)[0] == UNKNOWN for label in labels) for n, s in sets.items()}
    best = min(PHONE_SETS, key=unknown.__getitem__)
    return best if unknown[best] <= MOST_UNKNOWN * len(labels) else None
