"""Whose voice each questioned recording holds."""

from typing import Any

import pandas as pd

from phonovar.identification.voices.ranking import CAUTION
from phonovar.report.blocks import NOTE, SPEAKER, Section, Text, counted, listing
from phonovar.report.grids import Column
from phonovar.report.run import Run
from phonovar.segments import CLASSES

MOST_RANKS = 5
MOST_TOLD = 5
RECORDING = Column("recording", "Recording")
POSTERIOR = Column("posterior", "Posterior", "p")
RATIO = Column("log10_lr", "log₁₀ LR", ".1f")
STRANGER = Column("stranger", "None of them", "p")
BY_CLASS = [Column(f"log10_lr_{bpc}", name, ".1f") for bpc, name in CLASSES.items()]


def section(run: Run) -> Section | None:
    ranking = run.table("unknown/ranking")
    if ranking.empty:
        return None
    # With nothing to judge by, no speaker has a rank, and the first is no closer than the last.
    firsts = ranking.drop_duplicates("recording")
    judged = firsts.dropna(subset="rank")
    notes = firsts.note.str.removesuffix(CAUTION).str.strip().map(run.shareable)
    firsts = judged.reindex(firsts.index).assign(recording=firsts.recording, note=notes)
    blocks = [
        Text(
            "This is not validated for forensic casework. The closest speaker need not be the "
            "right one: “None of them” is the probability that the voice is a stranger's.",
            "warning",
        ),
        listing(
            "likeliest",
            "The closest speaker to each recording",
            "A log₁₀ LR of 2 makes the recording 100 times likelier if it is that speaker's; one "
            "of −2 makes it 100 times likelier if it is not.",
            firsts,
            [RECORDING, SPEAKER, *run.speaker_columns(firsts), RATIO, POSTERIOR, STRANGER, NOTE],
        ),
        listing(
            "evidence-by-class",
            "What each recording was judged by",
            "The log₁₀ LR for the closest speaker from each class alone.",
            judged,
            [
                RECORDING,
                Column("seconds", "Speech (s)", ".1f"),
                Column("condition", "Channel"),
                *BY_CLASS,
            ],
        ),
        listing(
            "ranking",
            f"Up to {MOST_RANKS} speakers for each recording",
            "unknown/ranking.csv has every enrolled speaker.",
            ranking[ranking["rank"] <= MOST_RANKS],
            [RECORDING, Column("rank", "Rank", ".0f"), SPEAKER, RATIO, POSTERIOR],
        ),
    ]
    findings = [_finding(row) for row in firsts.head(MOST_TOLD).to_dict("records")]
    if len(firsts) > MOST_TOLD:
        findings.append(f"The table has {counted(len(firsts) - MOST_TOLD, 'more recording')}.")
    limits = ["The comparison of questioned recordings is not validated for forensic casework."]
    return Section("questioned", "Questioned recordings", blocks, findings, limits)


def _finding(row: dict[Any, Any]) -> str:
    name = f"Recording “{row['recording']}”"
    if pd.isna(row["rank"]):
        return f"{name} could not be judged. {row['note']}"
    figures = f"log₁₀ likelihood ratio {RATIO.worded(row)}, posterior {POSTERIOR.worded(row)}"
    if row["stranger"] > row["posterior"]:
        return (
            f"{name} is more probably none of the enrolled speakers (posterior "
            f"{STRANGER.worded(row)}) than the closest of them, {row['speaker']} ({figures})."
        )
    return f"{name} is closest to speaker {row['speaker']} ({figures})."
