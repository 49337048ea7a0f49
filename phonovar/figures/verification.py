"""Tippett and DET plots, and the ranking of sounds."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.special import ndtri

from phonovar.evaluation.verification import error_rates
from phonovar.figures.style import GREY, legible, new_figure, notice, panels, series, styled

RATES = np.array([0.1, 1, 5, 20, 50])  # per cent
MOST_PHONES = 60
NO_TRIALS = "There is too little test speech for these trials."


@styled()
def draw_tippett(trials: pd.DataFrame, sessions: str) -> Figure:
    """From verification/trials.csv."""
    if trials.empty:
        return notice(NO_TRIALS)
    figure, axes = panels(trials.system.nunique(), 3, 2.2, sharey=True)
    spans = trials.groupby("system").log10_lr.quantile(np.array([0.002, 0.998]))
    for panel, i, same, different in _curves(axes, trials):
        low, high = spans[panel.get_title()]
        grid = np.linspace(low - 0.2, high + 0.2, 321)
        for ratios, line in ((same, "-"), (different, "--")):
            above = 1 - np.searchsorted(np.sort(ratios), grid) / len(ratios)
            panel.plot(grid, 100 * above, linestyle=line, markevery=40, **series(i))
        panel.axvline(0, color=GREY, linewidth=0.5)
    figure.suptitle(f"Likelihood ratios, {sessions}")
    axes[0].set_ylabel("Trials at or above that ratio (%)")
    axes[len(axes) // 2].set_xlabel("log₁₀ likelihood ratio")
    kinds = {"same speaker": "-", "different speakers": "--"}
    _legend(figure, trials, [Line2D([], [], color=GREY, ls=v, label=k) for k, v in kinds.items()])
    return figure


@styled()
def draw_det(trials: pd.DataFrame, sessions: str) -> Figure:
    """From verification/trials.csv."""
    if trials.empty:
        return notice(NO_TRIALS)
    figure, axes = panels(trials.system.nunique(), 3, 2.4, sharex=True, sharey=True)
    ticks, limits = ndtri(RATES / 100), ndtri([0.0005, 0.6])
    for panel, i, same, different in _curves(axes, trials):
        misses, alarms = (
            ndtri(rates.clip(1e-4, 1 - 1e-4)) for rates in error_rates(same, different)
        )
        panel.plot(alarms, misses, markevery=0.2, **series(i))
    for panel in axes:
        panel.plot(limits, limits, color=GREY, linewidth=0.5)
        panel.set(xlim=limits, ylim=limits, aspect="equal")
        panel.set_xticks(ticks, [f"{rate:g}" for rate in RATES])
        panel.set_yticks(ticks, [f"{rate:g}" for rate in RATES])
    figure.suptitle(f"Detection error trade-off, {sessions}")
    axes[0].set_ylabel("Misses (%)")
    axes[len(axes) // 2].set_xlabel("False alarms (%)")
    _legend(figure, trials, [])
    return figure


@styled()
def draw_sounds(sounds: pd.DataFrame, sessions: str) -> Figure:
    """From verification/phones.csv."""
    if sounds.empty:
        return notice("No segment has a score.")
    classes, phones = (sounds[sounds.level == level] for level in ("class", "phone"))
    figure, phones = new_figure(3.4), phones.head(MOST_PHONES)
    axes = figure.subplots(1, 2, sharey=True, width_ratios=[len(classes) + 1, len(phones) + 1])
    for panel, rows, names in zip(axes, (classes, phones), ("bpc", "phone"), strict=True):
        for i, bpc in enumerate(sorted(classes.bpc)):
            own = rows[rows.bpc == bpc]
            bars = 100 * np.abs(own[["low", "high"]].to_numpy().T - own.score.to_numpy())
            label = legible(bpc) if names == "bpc" else None
            panel.errorbar(own["rank"], 100 * own.score, bars, ls="", label=label, **series(i))
        panel.set_xticks(rows["rank"], [legible(name, 12) for name in rows[names]], rotation=90)
        panel.set_xlim(0.3, len(rows) + 0.7)
        panel.grid(axis="y")
    axes[0].set(xlabel="Class", ylabel="Speakers named rightly from one segment (%)")
    axes[1].set_xlabel("Phone, ranked by the lower end of its 95% interval")
    figure.suptitle(f"Identification by sound, {sessions}")
    figure.legend(loc="outside lower center", ncols=min(len(classes), 8))
    return figure


def _curves(
    axes: list[Axes], trials: pd.DataFrame
) -> Iterator[tuple[Axes, int, np.ndarray, np.ndarray]]:
    for panel, (system, rows) in zip(axes, trials.groupby("system", sort=False), strict=True):
        panel.set_title(str(system))
        panel.grid()
        for i, (_, own) in enumerate(rows.groupby("seconds")):
            ratios, same = own.log10_lr.to_numpy(), own.target.to_numpy() == 1
            yield panel, i, ratios[same], ratios[~same]


def _legend(figure: Figure, trials: pd.DataFrame, more: list[Line2D]) -> None:
    amounts = enumerate(sorted(trials.seconds.unique()))
    lines = [Line2D([], [], label=f"{seconds:g} s", **series(i)) for i, seconds in amounts]
    figure.legend(handles=[*lines, *more], loc="outside lower center", ncols=6)
