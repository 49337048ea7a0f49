"""Plot the confusions of each class's best type."""

import sys

from phonovar.figures.identification import draw_confusions
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

sys.stderr = open(snakemake.log[0], "w")

figure = draw_confusions(read_csv(snakemake.input.confusions), read_csv(snakemake.input.best))
save(figure, snakemake.output, **snakemake.params.figure)
