"""Differences between groups of speakers, and between a speaker's sessions."""

from typing import Any

import pandas as pd

from phonovar.report.blocks import BOUNDS, NOTE, SPEAKER, Section, Text, counted, listing
from phonovar.report.consistency import FOLDER, figure
from phonovar.report.grids import Column
from phonovar.report.run import Run

LEVEL = 0.05
MOST_TOLD = 3
FEW_SPEAKERS = 5
DIFFERENCE = Column("difference", "Difference (%)", ".1f", BOUNDS)
HOLM = Column("p_holm", "Holm's p", "p")
PAIR = [Column("first", "First"), Column("second", "Second")]
MEASURE = Column("measure", "Measure", names={"sti": "STI"})
MEANS = [Column(f"mean_{side}", f"Mean of {side}", ".1f") for side in ("first", "second")]


def section(run: Run) -> Section | None:
    table, changes = run.table(f"{FOLDER}/contrasts"), run.table(f"{FOLDER}/changes")
    if table.empty and changes.empty:
        return None
    contrast = table.contrast[0] if len(table) else "session"
    # A dot for each speaker would tell who is in which group.
    told = contrast in ("session", *run.settings["speaker_columns"])
    pairs = table[table.measure == "variability"]
    blocks = [
        figure(run, "contrast", f"Every speaker by {contrast}")
        if told
        else Text(f"Add {contrast} to speaker_columns to show which speaker is in which group."),
        listing(
            "differences",
            f"Differences by {contrast}",
            "The percentage by which the second exceeds the first, with speakers as the unit. "
            "Means are geometric. The effect size is Hedges' g. Holm's p allows for the number "
            "of pairs; the intervals do not.",
            table[table.measure != ""],
            [MEASURE, *PAIR, *MEANS, DIFFERENCE, Column("effect_size", "Effect size", ".2f"), HOLM],
        ),
        listing(
            "pairs",
            "What each comparison rests on",
            "Only words that both sides have count.",
            pairs,
            [
                *PAIR,
                *(Column(f"speakers_{c.name}", f"Speakers in {c.name}", ".0f") for c in PAIR),
                *(Column("words", "Words", ".0f"), Column("test", "Test"), NOTE),
            ],
        ),
        listing(
            "changes",
            "Each speaker's change in variability between sessions",
            "A change within the error of a retest may be chance.",
            changes,
            [
                *(SPEAKER, *PAIR, DIFFERENCE, Column("retest_error", "Retest error (%)", ".1f")),
                *(Column("exceeds_error", "Exceeds it"), NOTE),
            ],
        ),
    ]
    # One speaker's sessions have no test over speakers, and need none.
    alone = changes.speaker.nunique() == 1
    findings = [*([] if alone else _differences(pairs, contrast)), *_changes(changes)]
    findings += [f"There is {note}." for note in table.note[table.measure == ""]]
    title = "Sessions compared" if contrast == "session" else "Groups compared"
    return Section("contrasts", title, blocks, findings, _limits(pairs))


def _differences(pairs: pd.DataFrame, contrast: str) -> list[str]:
    rows = pairs.sort_values("p_value").head(MOST_TOLD).to_dict("records")
    rest = [f"The table has {counted(len(pairs) - len(rows), 'more pair')}, with larger p-values."]
    return [_difference(row, contrast) for row in rows] + rest * (len(pairs) > len(rows))


def _difference(row: dict[Any, Any], contrast: str) -> str:
    first, second = (f"{contrast} “{row[side]}”" for side in ("first", "second"))
    if pd.isna(row["p_value"]):
        return f"Between {first} and {second} there is {row['note']}."
    verdict = f"Variability does not clearly differ between {first} and {second}"
    if row["p_holm"] < LEVEL:
        verdict = f"Variability is {'higher' if row['difference'] > 0 else 'lower'} in {second}"
        verdict += f" than in {first}"
    p = HOLM.worded(row)
    return (
        f"{verdict}: {row['mean_second']:.1f}% in “{row['second']}” against "
        f"{row['mean_first']:.1f}%, a relative difference of {DIFFERENCE.worded(row, '%')}, "
        f"with p {p if p.startswith(('<', '>')) else f'= {p}'}."
    )


def _changes(changes: pd.DataFrame) -> list[str]:
    if not len(tested := changes.dropna(subset="difference") if len(changes) else changes):
        return []
    if len(tested) == 1:
        [row] = tested.to_dict("records")
        return [
            f"From session {row['first']} to {row['second']}, the variability of {row['speaker']} "
            f"changes by {DIFFERENCE.worded(row, '%')}, which "
            f"{'exceeds' if row['exceeds_error'] else 'is within'} the error of a retest."
        ]
    return [
        f"Of {len(tested):,} changes between a speaker's own sessions, the error of a retest is "
        f"exceeded by {tested.exceeds_error.sum():,}. Chance alone would give about 1 in 20."
    ]


def _limits(pairs: pd.DataFrame) -> list[str]:
    tested = pairs.dropna(subset="p_value")
    limits = [
        f"Between “{row['first']}” and “{row['second']}”, {row['note']}."
        for row in tested[tested.note != ""].head(MOST_TOLD).to_dict("records")
    ]
    if (least := tested[["speakers_first", "speakers_second"]].min(axis=None)) < FEW_SPEAKERS:
        limits.append(
            f"A comparison rests on only {least:.0f} speakers on one side, so it would miss all "
            "but a large difference."
        )
    return limits
