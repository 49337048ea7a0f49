"""Where in the word the takes differ."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from phonovar.figures.consistency import NO_CELLS, row_names
from phonovar.figures.style import COLOURS, legible, notice, panels, styled
from phonovar.names import cell_keys

MOST_CELLS = 24
COLUMNS = 4
SPREAD_DB = [3, 4.5]


@styled()
def draw_profiles(profile: pd.DataFrame, spectrum: pd.DataFrame, phones: pd.DataFrame) -> Figure:
    """For each cell: the mean spectrogram, the parts of it that vary, and variability in time."""
    if profile.empty:
        return notice(NO_CELLS)
    figure, cells = _cell_panels(profile, "Variability along the word, over its mean spectrogram")
    keys, top = cell_keys(profile), 1.05 * max(own.variability.max() for _, own in cells) + 1e-6
    for i, (panel, own) in enumerate(cells):
        cell = own[keys][:1]
        grid = spectrum.merge(cell).pivot(index="hertz", columns="time")
        where = grid.level_db.columns, grid.index / 1000
        # An image, as a PDF file's every mesh would cost a picture of the whole page.
        panel.pcolorfast(*_edges(*where), grid.level_db, cmap="Greys", vmin=-50, vmax=10)
        if len(own) > 1 and grid.spread_db.max(axis=None) > SPREAD_DB[0]:
            colours = [COLOURS[4], COLOURS[1]]
            panel.contourf(*where, grid.spread_db, [*SPREAD_DB, 99], colors=colours, alpha=0.55)
        for phone in phones.merge(cell).itertuples():
            middle = (phone.start + phone.end) / 2
            panel.axvline(phone.start, color="black", linewidth=0.4, linestyle=":")
            panel.text(middle, 3.55, legible(phone.phone, 4), ha="center", va="top", size=6)
        of_height = panel.get_xaxis_transform()
        panel.plot(own.time, own.variability / top, color=COLOURS[0], transform=of_height)
        if i % COLUMNS == COLUMNS - 1 or i == len(cells) - 1:
            right = panel.twinx()
            right.set_ylim(0, top)
            right.tick_params(colors=COLOURS[0])
            right.set_ylabel("Variability (%)", color=COLOURS[0])
        panel.set_ylabel("kHz" * (i % COLUMNS == 0))
    figure.supxlabel(
        "Time (s). Line: variability. Orange and red: where takes have a standard deviation "
        f"over {SPREAD_DB[0]} and {SPREAD_DB[1]} dB."
    )
    return figure


@styled()
def draw_states(states: pd.DataFrame) -> Figure:
    if states.empty:
        return notice(NO_CELLS)
    figure, cells = _cell_panels(states, "The paper's repetition variance in each state")
    for panel, own in cells:
        panel.stairs(
            own.repetition_variance, [0.5, *(own.state + 0.5)], fill=True, color=COLOURS[0]
        )
        panel.locator_params(axis="x", integer=True, min_n_ticks=1)
    figure.supxlabel("State")
    figure.supylabel("Repetition variance")
    return figure


def _edges(times: pd.Index, bands: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """From the centres of frames that start at zero, and of bands."""
    around = np.pad(bands.to_numpy(), 1, "reflect", reflect_type="odd")
    return np.append(0, times + times[0]), (around[:-1] + around[1:]) / 2


def _cell_panels(table: pd.DataFrame, title: str) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    groups = table.groupby(cell_keys(table), sort=False)
    figure, axes = panels(min(len(groups), MOST_CELLS), COLUMNS, 1.35, sharey=True)
    cells = [(panel, own) for panel, (_, own) in zip(axes, groups, strict=False)]
    for panel, own in cells:
        panel.set_title(f"{row_names(own[:1]).iloc[0]}: {legible(own.word.iloc[0], 12)}", size=8)
    part = f", first {MOST_CELLS} cells" if len(groups) > MOST_CELLS else ""
    figure.suptitle(title + part)
    return figure, cells
