"""The one style of all figures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from phonovar.formats.files import replacing

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MARKERS = "osD^vPX"
GREY = "#666666"
WIDTH = 7.2  # inches, a page's text
# For names in scripts that matplotlib's own font lacks.
FALLBACK_FONTS = ["Noto Sans CJK SC", "Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei"]

_installed = set(font_manager.get_font_names())
FONTS = ["DejaVu Sans", *(name for name in FALLBACK_FONTS if name in _installed)]
STYLE = {
    "font.family": FONTS,
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.titley": 1.0,  # or each title is placed by measuring its panel, at every draw
    "figure.titlesize": 10,
    "figure.labelsize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e6e6e6",
    "lines.linewidth": 1.1,
    "lines.markersize": 3.8,
    "legend.frameon": False,
    "text.parse_math": False,
    "pdf.fonttype": 42,
}


@contextmanager
def styled() -> Iterator[None]:
    """Our style in place of the caller's, within `with styled():` or under `@styled()`."""
    with matplotlib.rc_context():
        matplotlib.style.use(["default", STYLE])
        yield


def new_figure(height: float, width: float = WIDTH) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def panels(count: int, columns: int, height: float, **sharing: Any) -> tuple[Figure, list[Axes]]:
    columns = max(min(columns, count), 1)
    rows = max(-(-count // columns), 1)
    figure = new_figure(0.9 + height * rows)
    axes = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for spare in axes[count:]:
        spare.set_visible(False)
    return figure, axes[:count]


def series(i: int) -> dict[str, Any]:
    return {"color": COLOURS[i % len(COLOURS)], "marker": MARKERS[i % len(MARKERS)]}


def notice(text: str) -> Figure:
    """Stands in for a figure that the data cannot give."""
    figure = new_figure(1.5)
    axes = figure.add_subplot()
    axes.set_axis_off()
    axes.text(0.5, 0.5, text, ha="center", va="center")
    return figure


def legible(name: str, most: int = 28) -> str:
    """A user's name, shortened, with the code point of any letter that no font can draw."""
    shown = name if len(name) <= most else name[: most - 1] + "…"
    return "".join(c if ord(c) in _letters() else f"[U+{ord(c):04X}]" for c in shown)


@styled()
def save(figure: Figure, paths: Sequence[str], remark: str, dpi: int) -> None:
    """Write the figure as PNG and PDF, with the remark on its corpus in the title."""
    layout: Any = figure.get_layout_engine()
    if remark:
        title = figure.get_suptitle()
        figure.suptitle(title + ("\n" if len(title) > 60 else " ") + f"({remark})")
    # Lay out once for both files.
    layout.execute(figure)
    figure.set_layout_engine(None)
    for path in paths:
        # Without a date, the same results give the same bytes.
        metadata = {"Title": figure.get_suptitle(), "CreationDate": None}
        with replacing(path) as partial:
            figure.savefig(partial, dpi=dpi, metadata=metadata)


@cache
def _letters() -> set[int]:
    paths = [font_manager.findfont(name) for name in FONTS]
    return {code for path in paths for code in font_manager.get_font(path).get_charmap()}
