"""From phone labels to the five broad phonetic classes. The tables are in phones.toml."""

import re
import tomllib
import unicodedata
from pathlib import Path

from phonovar.formats.textgrid import Interval, from_trigraphs
from phonovar.segments import CLASSES

PAUSE, SKIP, UNKNOWN = "pause", "skip", "unknown"
TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PAUSES = {"", *TABLES["pauses"].split()}
# More symbols than a triphthong has make a word, not a phone.
MOST_SYMBOLS = 3


def is_pause(label: str) -> bool:
    return label.lower() in PAUSES


class PhoneSet:
    """One of the built-in sets, with the user's additions, which take precedence."""

    def __init__(self, name: str = "arpabet", additions: dict[str, str] | None = None) -> None:
        table, additions = TABLES[name], additions or {}
        self._spelled = table.get("spelled", False)
        self._trigraphs = table.get("trigraphs", False)
        self._ignore = re.compile(table["ignore"])
        self._symbols = {
            unicodedata.normalize("NFD", symbol): kind
            for kind in (*CLASSES, SKIP, PAUSE)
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
        """A label's class (or PAUSE, SKIP or UNKNOWN), and the phone without stress or length."""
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
            if merged and (self._releases or self._aspiration):
                last = merged[-1]
                if abs(interval.start - last.end) < 1e-3:
                    if interval.label.lower() in self._releases.get(last.label.lower(), ()):
                        interval = interval._replace(start=merged.pop().start)
                    elif (
                        self.classify(last.label)[0] == "PL"
                        and self._folded(interval.label) in self._aspiration
                    ):
                        interval = merged.pop()._replace(end=interval.end)
            merged.append(interval)
        return merged

    def _folded(self, label: str) -> str:
        if self._trigraphs and "\\" in label:
            label = from_trigraphs(label)
        return unicodedata.normalize("NFD", label if self._spelled else label.lower())

    def _kind(self, label: str, bare: str) -> str:
        if is_pause(label):
            return PAUSE
        if not self._spelled:
            return self._symbols.get(bare, UNKNOWN)
        symbols = self._symbol.findall(bare)
        if "".join(symbols) == bare and 0 < len(symbols) <= MOST_SYMBOLS:
            return self._symbols[symbols[0]]
        return UNKNOWN
