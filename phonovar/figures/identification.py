"""The second paper's figures, confusions, and the score against the amount of speech."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from phonovar.evaluation.printed_scores import SEGMENTS
from phonovar.figures.style import GREY, WIDTH, legible, new_figure, notice, panels, series, styled
from phonovar.models.topology import STRUCTURES
from phonovar.segments import CLASSES

USABLE_COVERAGE = 0.5
MOST_NUMBERED, MOST_NAMED = 8, 25


@styled()
def draw_scores(means: pd.DataFrame) -> Figure:
    """Types along the axis, grouped by structure, with a series for each class."""
    models = list(dict.fromkeys(means.model))
    structures = pd.Series([model[0] for model in models])
    # A gap between structures, which also breaks the lines.
    x = np.arange(len(models)) + structures.factorize()[0]
    figure = new_figure(4.2, max(WIDTH, 0.15 * x[-1]))
    axes = figure.add_subplot(ylim=(0, 1.02), xlim=(-1, x[-1] + 1))
    handles = []
    for i, (bpc, own) in enumerate(means.groupby("bpc", sort=False)):
        # A broad class keeps its colour when others are left out.
        i = list(CLASSES).index(bpc) if set(means.bpc) <= set(CLASSES) else i
        usable = own[["score", "low", "high"]].where(own.coverage >= USABLE_COVERAGE).set_axis(x)
        scores, line = usable.score.to_numpy(), usable.reindex(range(x[-1] + 1))
        # A little to each side, so that a type with no neighbour has a band too.
        sides = (line.index.to_numpy()[:, None] + [-0.25, 0.25]).ravel()
        low, high = line[["low", "high"]].to_numpy().repeat(2, axis=0).T
        axes.fill_between(sides, low, high, color=series(i)["color"], alpha=0.2, lw=0)
        handles += axes.plot(
            line.score, label=legible(f"{bpc} {CLASSES.get(bpc, '')}".strip()), **series(i)
        )
        partial = (own.coverage < 1).to_numpy()
        axes.plot(x[partial], scores[partial], linestyle="", mfc="white", zorder=3, **series(i))
    chance = axes.axhline(means.chance.mean(), color=GREY, linestyle="--", label="chance")
    hollow = Line2D([], [], color=GREY, marker="o", mfc="white", ls="", label="partial coverage")
    band = Patch(color=GREY, alpha=0.2, lw=0, label="95% interval")

    for structure, members in structures.groupby(structures, sort=False):
        first, last = x[members.index[0]], x[members.index[-1]]
        wide = (last - first + 2) / (x[-1] + 2) > 0.11
        name = STRUCTURES[str(structure)] if wide else str(structure)
        axes.text((first + last) / 2, 1.03, name, ha="center", va="bottom")
        if first:
            axes.axvline(first - 1, color="#bbbbbb", linewidth=0.6)
    axes.set_xticks(x, models, rotation=90, size=7)
    axes.set(
        xlabel="Model type (blank: coverage under one half, or too little data)", ylabel="Score"
    )
    axes.grid(axis="y")
    figure.legend(handles=[*handles, chance, hollow, band], loc="outside lower center", ncols=4)
    segments, scope = SEGMENTS[means.duration.iloc[0]], means.sessions.iloc[0]
    figure.suptitle(f"Speaker identification from {segments} segments, {scope}")
    return figure


@styled()
def draw_confusions(confusions: pd.DataFrame, best: pd.DataFrame) -> Figure:
    """The best type of each class."""
    best = best[best.duration == "ALL"].dropna(subset="model")
    if best.empty:
        return notice("No type had enough data.")
    speakers = list(dict.fromkeys(confusions.speaker))
    figure, axes = panels(len(best), 3, 2.1)
    for panel, (bpc, model) in zip(axes, best[["bpc", "model"]].to_numpy(), strict=True):
        own = confusions[(confusions.bpc == bpc) & (confusions.model == model)]
        table = own.pivot(index="speaker", columns="decided", values="percent")
        percent = table.reindex(index=speakers, columns=speakers).fillna(0).to_numpy()
        image = panel.imshow(percent, "Blues", vmin=0, vmax=100)
        for (row, column), value in (
            np.ndenumerate(percent) if len(speakers) <= MOST_NUMBERED else []
        ):
            colour = "white" if value > 55 else "black"
            panel.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour, size=7)
        names = [legible(name, 10) for name in speakers] if len(speakers) <= MOST_NAMED else []
        size = min(7, 110 / len(speakers))
        panel.set_xticks(range(len(names)), names, rotation=90, size=size)
        panel.set_yticks(range(len(names)), names, size=size)
        panel.set(
            title=f"{legible(CLASSES.get(bpc, bpc))}, {model}", xlabel="Decided", ylabel="Speaker"
        )
    figure.colorbar(image, ax=axes, label="Per cent of the speaker's segments", aspect=40)
    figure.suptitle("Confusions of each class's best type")
    return figure


@styled()
def draw_evidence(evidence: pd.DataFrame) -> Figure:
    if evidence.empty:
        return notice("Too little test speech.")
    figure = new_figure(3.6, 6)
    axes = figure.add_subplot(xscale="log", ylabel="Score, with 95% interval")
    for i, (system, own) in enumerate(evidence.groupby("system", sort=False)):
        axes.plot(own.seconds, own.score, label=system, **series(i))
        axes.fill_between(
            own.seconds, own.low, own.high, color=series(i)["color"], alpha=0.15, lw=0
        )
    amounts = sorted(set(evidence.seconds))
    axes.set_xticks(amounts, [f"{amount:g}" for amount in amounts])
    axes.minorticks_off()
    axes.set_xlabel("Seconds of speech, in consecutive segments")
    axes.grid(axis="y")
    axes.legend(loc="lower right")
    figure.suptitle("Evidence over time")
    return figure
