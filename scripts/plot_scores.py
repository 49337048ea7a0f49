"""One of the identification study's Figures 1 to 4."""

from harness import settings, snakemake

from phonovar.figures.identification import draw_scores
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

save(draw_scores(read_csv(snakemake.input[0])), snakemake.output, **settings["figure"])
