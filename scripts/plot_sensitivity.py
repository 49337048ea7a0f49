"""Plot the results against alpha and the state count."""

from harness import settings, snakemake

from phonovar.figures.style import save
from phonovar.figures.variance import draw_sensitivity
from phonovar.formats.tables import read_csv

alphas, growth = read_csv(snakemake.input.alphas), read_csv(snakemake.input.growth)
save(draw_sensitivity(alphas, growth, settings["alpha"]), snakemake.output, **settings["figure"])
