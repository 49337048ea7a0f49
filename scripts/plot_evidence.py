"""Plot the score against the amount of speech."""

from harness import settings, snakemake

from phonovar.figures.identification import draw_evidence
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

save(draw_evidence(read_csv(snakemake.input[0])), snakemake.output, **settings["figure"])
