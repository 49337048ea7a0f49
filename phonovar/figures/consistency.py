"""Consistency by speaker, by group and by take."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from phonovar.figures.style import (
    COLOURS,
    GREY,
    legible,
    new_figure,
    notice,
    panels,
    series,
    styled,
)
from phonovar.names import earlier_first

LABELS = {
    "variability": "Variability (%)",
    "timing": "Timing variability (%)",
    "sti": "Spatiotemporal index",
}
NO_CELLS = "No speaker has three usable takes of a word."
MOST_ROWS = 120


def row_names(table: pd.DataFrame) -> pd.Series:
    """The speaker, with the session where sessions are kept apart."""
    names = table.speaker.map(legible)
    return names + ", " + table.session.map(legible) if "session" in table else names


@styled()
def draw_speakers(speakers: pd.DataFrame, cells: pd.DataFrame) -> Figure:
    if speakers.empty:
        return notice(NO_CELLS)
    keys = [key for key in ("speaker", "session") if key in speakers]
    shown = speakers[:MOST_ROWS].sort_values("variability").reset_index(drop=True)
    words = cells.merge(shown[keys].reset_index(names="row"))
    figure = new_figure(1.4 + 0.16 * len(shown))
    axes = figure.subplots(1, len(LABELS), sharey=True, width_ratios=[2, 1, 1])
    for panel, (measure, label) in zip(axes, LABELS.items(), strict=True):
        panel.plot(words[measure], words.row, "|", color=GREY, alpha=0.7, label="one word")
        panel.plot(shown[measure], shown.index, linestyle="", label="all words", **series(0))
        panel.set_xlabel(label)
        panel.grid(axis="y")
    axes[0].hlines(shown.index, shown.low, shown.high, COLOURS[0], label="95% interval")
    axes[0].set_yticks(shown.index, row_names(shown))
    axes[0].set_ylim(len(shown) - 0.4, -0.6)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    part = f", first {MOST_ROWS}" if len(speakers) > MOST_ROWS else ""
    figure.suptitle(f"Speakers, from the most consistent{part}")
    return figure


@styled()
def draw_contrast(speakers: pd.DataFrame, level: pd.Series, contrasts: pd.DataFrame) -> Figure:
    """Every speaker in their group; or in each session, joined by a line."""
    if contrasts.empty or speakers.empty:
        return notice("No groups or sessions to compare: set variance.contrast.")
    contrast = contrasts.contrast.iloc[0]
    levels = sorted(set(level) - {""}, key=earlier_first)
    speakers = speakers.assign(place=level.map({name: i for i, name in enumerate(levels)}))
    figure, axes = panels(len(LABELS), len(LABELS), 2.4)
    for panel, (measure, label) in zip(axes, LABELS.items(), strict=True):
        for i, (place, own) in enumerate(speakers.groupby("place")):
            apart = np.linspace(-0.2, 0.2, len(own) + 2)[1:-1] * (contrast != "session")
            panel.plot(place + apart, own[measure], linestyle="", **series(i))
        if contrast == "session":
            lines = speakers.pivot(index="place", columns="speaker", values=measure)
            panel.plot(lines, color=GREY, linewidth=0.5, zorder=1)
        rows = contrasts[contrasts.measure == measure]
        for side in ("first", "second"):
            places = np.array([levels.index(name) for name in rows[side]])
            panel.hlines(rows[f"mean_{side}"], places - 0.3, places + 0.3, "black")
        if len(rows) == 1 and pd.notna((row := rows.iloc[0]).p_value):
            interval = f"95% interval {row.low:+.0f} to {row.high:+.0f}"
            panel.set_title(f"{row.difference:+.0f}% ({interval})", fontsize=8)
        panel.set_xticks(range(len(levels)), [legible(name, 12) for name in levels])
        panel.tick_params("x", rotation=90 * (len(levels) > 3))
        panel.set(ylabel=label, xlim=(-0.6, len(levels) - 0.4))
    figure.suptitle(f"Every speaker by {legible(contrast)}, and the geometric means")
    return figure


@styled()
def draw_takes(tokens: pd.DataFrame) -> Figure:
    tokens = tokens.dropna(subset="distance")
    if tokens.empty:
        return notice(NO_CELLS)
    row, names = pd.factorize(tokens.speaker)
    tokens = tokens.assign(y=row + np.random.default_rng(0).uniform(-0.3, 0.3, len(row)))
    tokens, count = tokens[row < MOST_ROWS], min(len(names), MOST_ROWS)
    figure = new_figure(1.4 + 0.2 * count)
    axes, usual, flagged = figure.add_subplot(), tokens[~tokens.outlier], tokens[tokens.outlier]
    axes.plot(usual.distance, usual.y, ".", color=COLOURS[0], ms=2, label="take", rasterized=True)
    axes.plot(flagged.distance, flagged.y, "x", color=COLOURS[1], label="outlier")
    axes.set_yticks(range(count), [legible(name) for name in names[:count]])
    axes.set(xlabel="Distance from the nearest takes (median take = 1)", ylim=(count - 0.5, -0.5))
    figure.legend(loc="outside lower center", ncols=2)
    part = f", first {MOST_ROWS} speakers" if len(names) > MOST_ROWS else ""
    figure.suptitle(f"How far each take is from the others of its word{part}")
    return figure
