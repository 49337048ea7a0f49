"""Every take, with its cut over its spectrogram. takes.html and takes.js show them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from phonovar.features.frames import SHIFT_SECONDS
from phonovar.formats.arrays import load
from phonovar.formats.audio import read_audio
from phonovar.names import cell_keys, slug
from phonovar.report import media
from phonovar.report.blocks import SESSION, SPEAKER, WORD, Section, Table, counted, listing
from phonovar.report.consistency import FOLDER, figure
from phonovar.report.grids import Column, number
from phonovar.report.run import Run
from phonovar.variance.token_file import Pictures

CUTS = ["start", "end", "vocalic_start", "vocalic_end"]
SAVED = ["speaker", "word", "session", "take", "recording", *CUTS, "distance", "outlier"]
FLAGGED = [
    *(Column("recording", "Recording"), SPEAKER, SESSION, WORD),
    *(Column("start", "At (s)", ".2f"), Column("distance", "Distance", ".2f")),
]


@dataclass(frozen=True)
class Takes:
    rows: list[list[Any]]  # as takes.js names them
    first: int  # the take that the page opens on
    data: pd.DataFrame
    key, kind, title = "take-view", "takes", "Look at a take"
    caption = (
        "Time runs across, and frequency up, from 60 Hz to 3.8 kHz on the mel scale. Dark is loud. "
        "Distance is from the takes most like this one; the median take has 1."
    )


def section(run: Run) -> Section | None:
    tokens = run.table(f"{FOLDER}/tokens")
    if tokens.empty:
        return None
    tokens = tokens.assign(recording=tokens.audio.map(run.shareable))
    flagged = tokens[tokens.outlier & (tokens.left_out == "")].sort_values("distance")[::-1]
    first = int(tokens.distance.fillna(0).argmax())
    blocks = [
        Takes(list(_rows(run, tokens)), first, tokens[SAVED]),
        _flagged(flagged),
        figure(run, "takes", "Every take's distance"),
    ]
    findings = [
        f"Unlike the others of their word: {len(flagged):,} of {counted(len(tokens), 'take')}. "
        "Such a take may be another word or a broken recording, so listen to it."
    ]
    return Section("takes", "Single takes", blocks, findings * bool(len(flagged)))


def _flagged(flagged: pd.DataFrame) -> Table | None:
    caption = "They count less in variability, or not at all. Choose one to see it above."
    if table := listing("flagged", "Takes unlike the others", caption, flagged, FLAGGED):
        for row, place in zip(table.parts[0].rows, flagged.index, strict=True):
            row[0] = row[0]._replace(link=f"#{Takes.key}", take=place)
    return table


def _rows(run: Run, tokens: pd.DataFrame) -> Iterator[list[Any]]:
    """A speaker's takes are together, in the order of their pictures."""
    apart = "session" in cell_keys(run.table(f"{FOLDER}/cells"))
    read = lru_cache(1)(read_audio)
    for speaker, own in tokens.groupby("speaker", sort=False):
        pictures = load(run.results[f"work/variance/features/{slug(str(speaker))}.npz"], Pictures)
        parts = np.split(pictures.pixels, pictures.widths.cumsum()[:-1])
        for row, pixels, origin in zip(
            own.to_dict("records"), parts, pictures.origins, strict=True
        ):
            window = origin, origin + len(pixels) * SHIFT_SECONDS
            session = f"session {row['session']}" * bool(row["session"])
            sound = ""
            if run.settings["report"]["audio"]:
                channel = None if pd.isna(row["channel"]) else int(row["channel"])
                sound = media.sound(read(row["audio"], channel=channel), *window)
            yield [
                speaker,
                f"{row['word']}, {session}" if apart else row["word"],
                ", ".join(
                    filter(None, [session * (not apart), f"take {row['take']}" * bool(row["take"])])
                ),
                row["recording"],
                [None if pd.isna(t) else round(t, 3) for t in (*window, *map(row.get, CUTS))],
                number(row["distance"], ".2f"),
                _remark(row),
                media.spectrogram(pixels),
                sound,
            ]


def _remark(row: dict[Any, Any]) -> str:
    if row["left_out"]:
        return f"left out: {row['left_out']}"
    return "unlike the others" * row["outlier"]
