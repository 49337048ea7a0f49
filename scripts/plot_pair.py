"""The variance study's Figure 3."""

from harness import settings, snakemake

from phonovar.figures.style import save
from phonovar.figures.variance import draw_pair
from phonovar.formats.tables import read_csv
from phonovar.variance.tables import contrast

pair, shows_effect = contrast(read_csv(snakemake.input.cells), settings["word"], settings["pair"])
chosen = bool(settings["word"] or settings["pair"])
figure = draw_pair(read_csv(snakemake.input.coefficients), pair, shows_effect, chosen)
save(figure, snakemake.output, **settings["figure"])
