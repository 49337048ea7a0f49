"""The first paper's Figure 1: the model, which no data changes."""

from matplotlib.figure import Figure
from matplotlib.patches import Circle

from phonovar.figures.style import COLOURS, new_figure, styled

ARROW = {"arrowstyle": "-|>", "color": "black", "shrinkA": 0, "shrinkB": 0, "mutation_scale": 10}


@styled()
def draw_topology(states: int = 4) -> Figure:
    figure = new_figure(2.3, 6)
    axes = figure.add_subplot(xlim=(-0.6, states - 0.4), ylim=(-0.75, 0.75), aspect="equal")
    axes.set_axis_off()

    def arrow(start: tuple[float, float], end: tuple[float, float], bend: float = 0) -> None:
        curve = f"arc3,rad={bend}"
        axes.annotate("", end, start, arrowprops=ARROW | {"connectionstyle": curve})

    for x in range(states):
        axes.add_patch(Circle((x, 0), 0.22, facecolor="#dcecf6", edgecolor=COLOURS[0]))
        axes.text(x, 0, str(x + 1), ha="center", va="center", size=11)
        arrow((x - 0.13, 0.18), (x + 0.13, 0.18), bend=-2.3)
        axes.text(x, 0.53, "0.5", ha="center")
        if x < states - 1:
            arrow((x + 0.22, 0), (x + 0.78, 0))
            axes.text(x + 0.5, 0.06, "0.5", ha="center")
        if x < 2:
            arrow((x, -0.55), (x, -0.22))
            axes.text(x, -0.6, "start, 0.5", ha="center", va="top")
    figure.suptitle(f"A {states}-state left-to-right model")
    return figure
