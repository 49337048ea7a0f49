"""From phone labels to the five broad phonetic classes. The tables are in phones.toml."""

import re
import tomllib
import unicodedata
from pathlib import Path

from phonovar.formats.textgrid import Interval, from_trigraphs
from phonovar.segments import CLASSES

PAUSE, UNCLEAR, SKIP, UNKNOWN = "pause", "unclear", "skip", "unknown"
TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PAUSES, PAUSE_MARKS = {"", *TABLES["pauses"].split()}, set(TABLES["pause_marks"].split())
UNCLEARS, UNCLEAR_MARKS = set(TABLES["unclear"].split()), set(TABLES["unclear_marks"].split())
MARK = re.compile(r"[\[<{(*+]+(\w+)[\]>})*+]+")
# Kaldi adds a phone's place in its word, even to a pause.
PLACE = re.compile(r"_[bies]$")
# More symbols than a triphthong has make a word, not a phone.
MOST_SYMBOLS = 3


def is_pause(label: str) -> bool:
    """Whether a phone or word label marks silence or a noise."""
    return _is_among(label, PAUSES, PAUSE_MARKS)


def is_unclear(label: str) -> bool:
    """Whether a phone or word label marks speech that was not transcribed, as `spn` does."""
    return _is_among(label, UNCLEARS, UNCLEAR_MARKS)


def _is_among(label: str, labels: set[str], marks: set[str]) -> bool:
    label = label.strip().lower()
    if mark := MARK.fullmatch(label):
        return label in labels or mark[1] in marks
    return (PLACE.sub("", label) or label) in labels


class PhoneSet:
    """One of the built-in sets, with the user's additions, which take precedence."""

    def __init__(self, name: str = "arpabet", additions: dict[str, str] | None = None) -> None:
        table, additions = TABLES[name], additions or {}
        self._spelled = table.get("spelled", False)
        self._trigraphs = table.get("trigraphs", False)
        self._ignore = re.compile(table["ignore"])
        self._symbols = {
            unicodedata.normalize("NFD", symbol): kind
            for kind in (*CLASSES, SKIP, PAUSE, UNCLEAR)
            for symbol in table.get(kind, "").split()
        }
        longest_first = sorted(self._symbols, key=len, reverse=True)
        self._symbol = re.compile("|".join(map(re.escape, longest_first)))
        # With their marks kept: an entry for AH covers AH0, but one for AH0 covers no other AH.
        self._additions = {self._folded(k): v for k, v in additions.items()}
        self._releases = {k: v.split() for k, v in table.get("releases", {}).items()}
        self._aspiration = set(table.get("aspiration", "").split()) - set(self._additions)
        self._aspiration |= {k for k, kind in self._additions.items() if kind == "aspiration"}
        self._known: dict[str, tuple[str, str]] = {}

    def classify(self, label: str) -> tuple[str, str]:
        """A label's class (or PAUSE, UNCLEAR, SKIP or UNKNOWN), and its phone without marks."""
        if label not in self._known:
            marked = self._folded(label)
            bare = self._ignore.sub("", marked)
            added = self._additions.get(marked) or self._additions.get(bare)
            kind = added or self._kind(label, bare)
            phone = unicodedata.normalize("NFC", bare) if self._spelled else bare.upper()
            self._known[label] = (SKIP if kind == "aspiration" else kind), phone or label
        return self._known[label]

    def merge(self, intervals: list[Interval]) -> list[Interval]:
        """Join a closure to its release, and aspiration to its stop."""
        merged: list[Interval] = []
        for interval in intervals:
            if merged and abs(interval.start - merged[-1].end) < 1e-3:
                if self._is_release(merged[-1].label, interval.label):
                    interval = interval._replace(start=merged.pop().start)
                elif self._is_aspiration(merged[-1].label, interval.label):
                    interval = merged.pop()._replace(end=interval.end)
            merged.append(interval)
        return merged

    def _is_release(self, closure: str, label: str) -> bool:
        if closure.endswith("_cl"):  # MAUS
            return label.endswith("_rl") or label == closure.removesuffix("_cl")
        return label.lower() in self._releases.get(closure.lower(), ())

    def _is_aspiration(self, stop: str, label: str) -> bool:
        return (
            bool(self._aspiration)
            and self.classify(stop)[0] == "PL"
            and self._folded(label) in self._aspiration
        )

    def _folded(self, label: str) -> str:
        if self._trigraphs and "\\" in label:
            label = from_trigraphs(label)
        return unicodedata.normalize("NFD", label if self._spelled else label.lower())

    def _kind(self, label: str, bare: str) -> str:
        if is_pause(label):
            return PAUSE
        if is_unclear(label):
            return UNCLEAR
        if not self._spelled:
            return self._symbols.get(bare, UNKNOWN)
        symbols = self._symbol.findall(bare)
        if "".join(symbols) == bare and 0 < len(symbols) <= MOST_SYMBOLS:
            return self._symbols[symbols[0]]
        return UNKNOWN
