"""The second paper's Figures 1 to 4."""

import sys

from phonovar.figures.identification import draw_scores
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

sys.stderr = open(snakemake.log[0], "w")

for i, means in enumerate(map(read_csv, snakemake.input)):
    save(draw_scores(means), snakemake.output[2 * i : 2 * i + 2], **snakemake.params.figure)
