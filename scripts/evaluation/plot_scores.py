"""One of the second paper's Figures 1 to 4."""

import sys

from phonovar.figures.identification import draw_scores
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

sys.stderr = open(snakemake.log[0], "w")

save(draw_scores(read_csv(snakemake.input[0])), snakemake.output, **snakemake.params.figure)
