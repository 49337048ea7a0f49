"""Where each token's vocalic part was cut."""

import numpy as np
from matplotlib.figure import Figure

from phonovar.features.frames import SHIFT_SECONDS
from phonovar.figures.style import COLOURS, legible, notice, panels, styled
from phonovar.variance.token_file import CONTOUR, Spans

MOST_SPEAKERS = 60
MOST_WORDS = 12


@styled()
def draw_spans(speakers: list[Spans]) -> Figure:
    """A panel for each speaker, and in it a row for each token that shows its level."""
    speakers = [spans for spans in speakers if len(spans.seconds)]
    if not speakers:
        return notice("No vocalic part was found.")
    figure, axes = panels(min(len(speakers), MOST_SPEAKERS), 3, 1.9)
    left, right = CONTOUR.start * SHIFT_SECONDS, CONTOUR.stop * SHIFT_SECONDS
    for panel, spans in zip(axes, speakers, strict=False):
        rows, ends = np.arange(len(spans.seconds)) + 0.5, np.minimum(spans.seconds, right)
        extent = (left, right, len(rows), 0)
        levels = spans.contours.astype(float)
        image = panel.imshow(levels, "Greys", aspect="auto", vmin=-45, vmax=10, extent=extent)
        panel.axvline(0, color=COLOURS[0], linewidth=0.8, label="start")
        panel.plot(ends[spans.used], rows[spans.used], ".", color=COLOURS[1], ms=1.8, label="end")
        panel.plot(ends[~spans.used], rows[~spans.used], "x", color=COLOURS[2], label="left out")
        words, first, count = np.unique(spans.span_word, return_index=True, return_counts=True)
        step = len(words) // MOST_WORDS + 1
        panel.set_yticks((first + count / 2)[::step], [legible(w, 10) for w in words[::step]])
        panel.set(title=legible(spans.speaker[0]), xlabel="Seconds from the cut")
    figure.colorbar(image, ax=axes, label="Level (dB)", boundaries=range(-45, 1), aspect=40)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    part = f", first {MOST_SPEAKERS} speakers" if len(speakers) > MOST_SPEAKERS else ""
    figure.suptitle(f"The vocalic part of every token{part}")
    return figure
