"""Whose voice each questioned recording holds."""

from typing import Any

from phonovar.report.blocks import NOTE, SPEAKER, Section, Text, counted, listing
from phonovar.report.grids import Column
from phonovar.report.run import Run

MOST_RANKS = 5
MOST_TOLD = 5
RECORDING = Column("recording", "Recording")
POSTERIOR = Column("posterior", "Posterior", "p")
RATIO = Column("log10_lr", "log₁₀ LR", ".1f")
STRANGER = Column("stranger", "None of them", "p")


def section(run: Run) -> Section | None:
    ranking = run.table("unknown/ranking")
    if ranking.empty:
        return None
    # A recording with nothing to judge by has a row with no rank.
    firsts = ranking[~(ranking["rank"] > 1)]
    speaker = [SPEAKER, *run.speaker_columns]
    blocks = [
        Text(run.caption("ranking"), "warning"),
        listing(
            "likeliest",
            "The likeliest speaker of each recording",
            "",
            firsts,
            [RECORDING, *speaker, RATIO, POSTERIOR, STRANGER, NOTE],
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
    if not row["speaker"]:
        return f"{name} could not be judged: {row['note']}."
    figures = f"posterior {POSTERIOR.worded(row)}"
    if "log10_lr" in row:
        figures += f", log₁₀ likelihood ratio {RATIO.worded(row)}"
    if row.get("stranger", 0) > row["posterior"]:
        return (
            f"{name} is more likely to be none of the enrolled speakers (posterior "
            f"{STRANGER.worded(row)}) than the closest of them, {row['speaker']} ({figures})."
        )
    return f"{name} is closest to speaker {row['speaker']} ({figures})."
