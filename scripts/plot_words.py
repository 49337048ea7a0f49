"""The variance study's Figure 2."""

from harness import settings, snakemake

from phonovar.figures.style import save
from phonovar.figures.variance import draw_words
from phonovar.formats.tables import read_csv

figure = draw_words(read_csv(snakemake.input[0]), settings["speaker"])
save(figure, snakemake.output, **settings["figure"])
