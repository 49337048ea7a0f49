"""A finished run as the report sees it: only its declared files, and no local path."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os.path import abspath, basename, commonpath, dirname
from pathlib import Path
from typing import Any

import pandas as pd

from phonovar.corpus.check import Check
from phonovar.formats.tables import read_csv
from phonovar.identification.sets import MIXED
from phonovar.report.blocks import Figure
from phonovar.report.grids import Column

STUDIES = ("variance", "identification")
MODEL_LABELLED = ("vcc2016", "librispeech")
# The tables whose audio shows where a manifest's recordings lie.
LISTS = ("variance/tokens", "identification/sets")
NAMES = ["audio", "take", "first", "second", "contrast", "measure", "left_out", "condition"]
# A path starts a text, or follows a space or a bracket.
PATH_START = r"(?<![^\s(\"'])"


@dataclass(frozen=True)
class Run:
    results: Mapping[str, Path]  # by their paths in the run's folder
    resources: Mapping[str, Path]  # by their files' names
    settings: dict[str, Any]  # without local paths
    folders: Iterable[str] = ()  # of the corpora and the results
    _tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def checks(self) -> dict[str, Check]:
        """For each corpus that was read."""
        paths = {r: self.results.get(f"work/{r}/summary.json") for r in (*STUDIES, "unknown")}
        return {role: Check.load(path) for role, path in paths.items() if path}

    @property
    def studies(self) -> list[str]:
        return [study for study in STUDIES if study in self.checks]

    def built_in(self, role: str) -> str:
        """The name of a public corpus or of the demo; nothing for a user's own."""
        corpus = self.settings[role]["corpus"] if role in self.studies else None
        return corpus if isinstance(corpus, str) else ""

    @property
    def synthetic(self) -> bool:
        return any(self.built_in(study) == "demo" for study in self.studies)

    @property
    def public(self) -> bool:
        return bool(self.studies) and all(map(self.built_in, self.studies)) and not self.synthetic

    @property
    def scope(self) -> str:
        """Whether the identification scores are within one session or across sessions."""
        scope = self.table("identification/scores").sessions[0]
        return "within sessions that training and test share" if scope == MIXED else scope

    def model_labelled(self, role: str) -> bool:
        """Whether a model, and not a person, marked any of a corpus's phones."""
        if self.built_in(role) in MODEL_LABELLED:
            return True
        return any("model-labelled" in finding.what for finding in self.checks[role].findings)

    def table(self, name: str) -> pd.DataFrame:
        """Empty if the run did not make it."""
        if not (path := self.results.get(f"{name}.csv")):
            return pd.DataFrame()
        if name not in self._tables:
            passed = self.speaker_columns(pd.read_csv(path, nrows=0))
            self._tables[name] = read_csv(path, [*NAMES, *(column.name for column in passed)])
        return self._tables[name]

    def figure(self, name: str, title: str, caption: str) -> Figure | None:
        return Figure(name, title, caption) if f"{name}.png" in self.results else None

    def caption(self, name: str) -> str:
        """One that Snakemake's own report shows too."""
        path = self.resources.get(f"{name}.rst")
        return " ".join(path.read_text(encoding="utf-8").replace("``", "").split()) if path else ""

    def speaker_columns(self, table: pd.DataFrame) -> list[Column]:
        """All that the page may tell of the speaker table, under their names in `table`."""
        if not (self.settings["speaker_table"] and "speaker" in table):
            return []
        return [
            Column(f"speaker_{name}" if f"speaker_{name}" in table else name, name.capitalize())
            for name in self.settings["speaker_columns"]
        ]

    def shareable(self, text: str) -> str:
        """With each path given from its corpus's folder, or else by its file's name."""
        text = self._folders.sub("", text)
        return re.sub(PATH_START + r"(?:\.\.)?/[^\s/].*/(?=[^/]+\.\w)", "", text)

    @cached_property
    def _folders(self) -> re.Pattern[str]:
        folders = set(self.folders)
        for name in LISTS:
            paths = {dirname(path) for path in self.table(name).get("audio", [])}
            # A pattern's own folder is the better start, as it keeps the speaker's.
            if paths and "manifest" in self.settings[name.split("/")[0]]["corpus"]:
                folders.add(commonpath(map(abspath, paths)))
        folders |= set(map(abspath, folders))
        longest = sorted(filter(basename, folders), key=len, reverse=True)
        return re.compile(f"{PATH_START}(?:{'|'.join(map(re.escape, longest))})/")
