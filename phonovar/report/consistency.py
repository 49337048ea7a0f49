"""How consistently each speaker repeats a word."""

import pandas as pd

from phonovar.names import some
from phonovar.report.blocks import (
    BOUNDS,
    NOTE,
    SESSION,
    SPEAKER,
    WORD,
    Section,
    Text,
    counted,
    listing,
    matrix,
)
from phonovar.report.grids import Column
from phonovar.report.run import Run

FOLDER = "variance/consistency"
QUIET_SNR_DB = 40  # noise fainter than this is not compared
# Recordings that differ by more than this, or are noisier, are worth a warning.
UNEQUAL_SNR_DB, LOW_SNR_DB, UNEQUAL_BANDWIDTH = 10, 15, 1.25
VARIABILITY = Column("variability", "Variability (%)", ".1f", BOUNDS)
TAKES = Column("tokens", "Takes", ".0f")
MEASURES = [
    Column("timing", "Timing (%)", ".1f"),
    Column("sti", "STI", ".1f"),
    Column("snr_db", "SNR (dB)", ".0f"),
]


def section(run: Run) -> Section | None:
    cells, speakers = run.table(f"{FOLDER}/cells"), run.table(f"{FOLDER}/speakers")
    if cells.empty:
        return None
    blocks = [
        Text(
            "Variability is how far apart two takes of a word stay once their timing is matched, "
            "as a percentage of how far apart they are unmatched. Higher is less consistent. "
            "Compare only speakers who said the same words."
        ),
        figure(run, "speakers", "Every speaker"),
        listing(
            "speakers",
            "Each speaker, over all words",
            "Timing is how far the takes differ in pace. STI is the spatiotemporal index of the "
            "loudness contour. Higher is less consistent in both.",
            speakers,
            [SPEAKER, SESSION, *run.speaker_columns(speakers), TAKES, VARIABILITY, *MEASURES],
        ),
        matrix(
            "variability",
            "Variability (%) of each word",
            "A blank cell has fewer than three usable takes.",
            *(cells, SPEAKER, SESSION, WORD, VARIABILITY),
        ),
        listing(
            "consistency-cells",
            "The other measures of each word",
            "",
            cells,
            [
                SPEAKER,
                SESSION,
                WORD,
                TAKES,
                *MEASURES,
                Column("duration", "Length (s)", ".2f"),
                NOTE,
            ],
        ),
        Text("Where in the word", "heading"),
        figure(run, "profile", "Along the word"),
        listing(
            "phones",
            "Variability of each phone",
            "Where the recordings have phone labels. Times are those of the median take.",
            run.table(f"{FOLDER}/phones"),
            [
                *(SPEAKER, SESSION, WORD, Column("phone", "Phone")),
                *(Column(name, f"{name.title()} (s)", ".2f") for name in ("start", "end")),
                VARIABILITY,
            ],
        ),
        figure(run, "states", "By state"),
    ]
    return Section("consistency", "Consistency", blocks, _findings(speakers), _limits(speakers))


def figure(run: Run, name: str, title: str) -> object:
    return run.figure(f"{FOLDER}/{name}", title, run.caption(f"consistency_{name}"))


def _findings(speakers: pd.DataFrame) -> list[str]:
    rows = speakers.sort_values("variability").to_dict("records") if len(speakers) else []
    if not rows:
        return ["No speaker has three usable takes of a word, so consistency was not measured."]

    def told(row: dict) -> str:
        session = f" in session {row['session']}" if "session" in row else ""
        return f"{VARIABILITY.worded(row, '%')} for {row['speaker']}{session}"

    if len(rows) == 1:
        return [f"Variability between takes is {told(rows[0])}. Higher is less consistent."]
    overlap = " Even those two intervals overlap." * (rows[0]["high"] >= rows[-1]["low"])
    return [
        f"Variability between takes has a median of {speakers.variability.median():.1f}%. It runs "
        f"from {told(rows[0])}, the most consistent, to {told(rows[-1])}, the least.{overlap}"
    ]


def _limits(speakers: pd.DataFrame) -> list[str]:
    if speakers.empty:
        return []
    snr, bandwidth, limits = speakers.snr_db, speakers.bandwidth_hz, []
    if min(snr.max(), QUIET_SNR_DB) - snr.min() > UNEQUAL_SNR_DB:
        limits.append(
            f"The speakers' recordings differ in noise: their SNR runs from {snr.min():.0f} to "
            f"{snr.max():.0f} dB. Noise can make a speaker seem less consistent."
        )
    if noisy := list(speakers.speaker[snr < LOW_SNR_DB].unique()):
        limits.append(f"The SNR is under {LOW_SNR_DB} dB for {some(noisy)}.")
    if bandwidth.max() > UNEQUAL_BANDWIDTH * bandwidth.min():
        limits.append(
            f"The speakers' recordings differ in bandwidth, from {bandwidth.min():,.0f} to "
            f"{bandwidth.max():,.0f} Hz."
        )
    if short := speakers.speaker[speakers.words < speakers.words.max()].nunique():
        limits.append(f"Some words are missing for {counted(short, 'speaker')}.")
    return limits
