"""The first paper's Figures 2 and 3, and the sensitivity of its method."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from phonovar.figures.style import COLOURS, GREY, legible, notice, panels, series, styled
from phonovar.names import cell_keys

MOST_PANELS = 48


@styled()
def draw_words(coefficients: pd.DataFrame, speaker: str | None) -> Figure:
    speaker = speaker or next(iter(coefficients.speaker), "")
    own = coefficients[coefficients.speaker == speaker]
    cells = list(own.groupby(cell_keys(own)[1:], sort=False))
    if not cells:
        return notice("No cell of this speaker has enough tokens.")
    shown = cells[:MOST_PANELS]
    figure, axes = panels(len(shown), 2 if len(shown) <= 6 else 4, 2, sharey=True)
    for panel, (key, cell) in zip(axes, shown, strict=True):
        _curves(panel, cell, "word " + ", session ".join(f"“{legible(str(part))}”" for part in key))
    part = f", first {len(shown)} of {len(cells)} cells" if len(shown) < len(cells) else ""
    return _finish(figure, f"Variance by coefficient: speaker {legible(speaker)}{part}")


@styled()
def draw_pair(
    coefficients: pd.DataFrame, pair: pd.DataFrame, shows_effect: bool, chosen: bool
) -> Figure:
    if pair.empty:
        return notice("No cell has enough tokens.")
    figure, axes = panels(len(pair), 2, 2.6, sharey=True)
    keys = cell_keys(pair)
    for panel, (_, cell) in zip(axes, pair.iterrows(), strict=True):
        name = legible(cell.speaker) + (f", session {cell.session}" if "session" in pair else "")
        sums = f"global {cell.global_variance:.3f}, repetition {cell.repetition_variance:.3f}"
        own = coefficients[(coefficients[keys] == cell[keys]).all(axis=1)]
        _curves(panel, own, f"{name}: {cell.states:.0f} states\n{sums}")
    effect = "higher global but lower repetition variance"
    if shows_effect:
        # These are estimates: whether any pair differs clearly is for the verdict to say.
        finding = "the chosen pair" if chosen else "the pair whose two variances disagree most"
    else:
        finding = f"{'neither speaker has' if chosen else 'no pair of speakers shows'} {effect}"
    return _finish(figure, f"Word “{legible(pair.word.iloc[0])}”: {finding}")


@styled()
def draw_sensitivity(alphas: pd.DataFrame, growth: pd.DataFrame, alpha: float) -> Figure:
    """A thin line for each cell, and their median."""
    if growth.empty:
        return notice("No cell has enough tokens.")
    figure, axes = panels(3, 3, 2)
    keys = cell_keys(growth)
    share = "Repetition variance (% of global)"
    plots = [
        (alphas, "alpha", "states", "α", "States"),
        (alphas, "alpha", "repetition_percent", "α", share),
        (growth, "states", "repetition_percent", "States", share),
    ]
    for panel, (table, x, y, x_label, y_label) in zip(axes, plots, strict=True):
        wide = table.pivot(index=x, columns=keys, values=y)
        cells = panel.plot(wide.index, wide.to_numpy(), color=COLOURS[5], alpha=0.5, linewidth=0.6)
        # Only while most cells still take part, or the median would jump as they drop out.
        middle = wide.median(axis=1).where(wide.count(axis=1) > 0.8 * wide.shape[1])
        median = panel.plot(middle, color="black", linewidth=1.6)
        panel.set(xlabel=x_label, ylabel=y_label, ylim=(0, None))
        if x == "alpha":
            used = panel.axvline(alpha, color=GREY, linestyle="--", linewidth=0.8)
            panel.set_xscale("log")
            panel.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            panel.minorticks_off()
            panel.set_xticks([1e-6, 1e-4, 1e-2])
    axes[0].yaxis.set_major_locator(MaxNLocator(integer=True))
    labels = ["a cell", "median", "α of this run"]
    figure.legend([cells[0], median[0], used], labels, loc="outside lower center", ncols=3)
    figure.suptitle("How the results depend on α and on the number of states")
    return figure


def _curves(panel: Axes, cell: pd.DataFrame, title: str) -> None:
    panel.plot(cell.coefficient, cell.global_variance, label="global variance", **series(0))
    repetition = cell.repetition_variance
    panel.plot(cell.coefficient, repetition, "--", label="repetition variance", **series(1))
    panel.set(title=title, xlabel="LPC cepstral coefficient")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.grid(axis="y")


def _finish(figure: Figure, title: str) -> Figure:
    figure.axes[0].set_ylim(bottom=0)
    figure.supylabel("Variance")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.suptitle(title)
    return figure
