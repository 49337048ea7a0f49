"""Plot the score against the amount of speech."""

from phonovar.figures.identification import draw_evidence
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

save(draw_evidence(read_csv(snakemake.input[0])), snakemake.output, **snakemake.params.figure)
