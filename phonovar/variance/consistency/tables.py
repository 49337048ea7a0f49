"""The tables of consistency, from every speaker's results."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from phonovar.names import cell_keys, natural
from phonovar.variance.consistency.contrasts import changes_table, contrasts_table
from phonovar.variance.consistency.speakers import speakers_table, with_intervals

EMPTY = {"profile": "time position phone variability", "spectrum": "time hertz level_db spread_db"}

Results = dict[str, np.ndarray] | str  # what `speaker_results` gives, or its file


@dataclass(frozen=True, repr=False)
class Consistency:
    """The tables of variance/consistency/, under their files' names."""

    cells: pd.DataFrame
    tokens: pd.DataFrame
    profile: pd.DataFrame
    spectrum: pd.DataFrame
    contrast: str | None = None
    groups: Mapping[str, str] = field(default_factory=dict)  # each speaker's

    @classmethod
    def of(
        cls,
        speakers: Sequence[Results],
        contrast: tuple[str | None, Mapping[str, str]],
        spectra: int | None = None,
    ) -> "Consistency":
        """With `chosen_contrast`. The spectrum is large: `spectra` keeps it to so many cells."""
        tables = [joined(speakers, name) for name in ("cells", "tokens", "profile")]
        cells = with_intervals(tables[0]).astype({"outliers": "Int64", "partners": "Int64"})
        shown = tables[2][cell_keys(cells)].drop_duplicates()[:spectra]
        needed = np.flatnonzero(cells.speaker.drop_duplicates().isin(shown.speaker))
        spectrum = joined(speakers[: needed.max(initial=0) + 1], "spectrum")
        spectrum = spectrum if spectra is None else spectrum.merge(shown)
        return cls(cells, tables[1], tables[2], spectrum, *contrast)

    @cached_property
    def speakers(self) -> pd.DataFrame:
        return speakers_table(self.cells)

    @cached_property
    def phones(self) -> pd.DataFrame:
        """The mean of the profile over each phone, counted from 1 within the word."""
        keys, profile = cell_keys(self.profile), self.profile
        labelled = profile[profile.phone != ""]
        changes = (labelled[[*keys, "phone"]] != labelled[[*keys, "phone"]].shift()).any(axis=1)
        index = changes.groupby([labelled[key] for key in keys]).cumsum()
        half = profile.time.min()
        table = labelled.assign(index=index, start=profile.time - half, end=profile.time + half)
        groups = table.dropna().groupby([*keys, "index", "phone"], sort=False, as_index=False)
        return groups.agg({"start": "min", "end": "max", "variability": "mean"}).round(4)

    @cached_property
    def contrasts(self) -> pd.DataFrame:
        return contrasts_table(self.cells, self.levels(self.cells), self.contrast)

    @cached_property
    def changes(self) -> pd.DataFrame:
        return changes_table(self.cells)

    def levels(self, table: pd.DataFrame) -> pd.Series:
        """The session or the group of each row; blank if it has none."""
        if self.contrast == "session":
            return table.session
        return table.speaker.map(lambda speaker: self.groups.get(speaker, ""))

    def __repr__(self) -> str:
        return f"<Consistency of {len(self.cells):,} cells and {len(self.tokens):,} tokens>"


def joined(speakers: Sequence[Results], name: str) -> pd.DataFrame:
    """One of the tables that each speaker's results hold."""
    parts = [part for results in speakers if not (part := _table(results, name)).empty]
    if not parts:
        keys = cell_keys(_table(speakers[0], "cells"))
        return pd.DataFrame(columns=[*keys, *EMPTY.get(name, "").split()])
    table = pd.concat(parts, ignore_index=True).round(6)
    return table if name == "tokens" else _in_order(table)


def _table(results: Results, name: str) -> pd.DataFrame:
    with np.load(results) if isinstance(results, str) else nullcontext(results) as arrays:
        own = [key for key in arrays if key.startswith(f"{name}.")]
        return pd.DataFrame({key.partition(".")[2]: arrays[key] for key in own})


def _in_order(table: pd.DataFrame) -> pd.DataFrame:
    """By speaker, session and word."""

    def ranks(names: pd.Series) -> pd.Series:
        return names.map({name: i for i, name in enumerate(sorted(names.unique(), key=natural))})

    keys = [key for key in ("speaker", "session", "word") if key in table]
    return table.sort_values(keys, key=ranks, kind="stable", ignore_index=True)
