"""Plot the score against the amount of speech."""

import sys

from phonovar.figures.identification import draw_evidence
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

sys.stderr = open(snakemake.log[0], "w")

save(draw_evidence(read_csv(snakemake.input[0])), snakemake.output, **snakemake.params.figure)
