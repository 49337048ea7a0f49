"""Plot the confusions of each class's best type, and the score against the amount of speech."""

from phonovar.figures.identification import draw_confusions, draw_evidence
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, output, style = snakemake.input, snakemake.output, snakemake.params.figure
save(draw_confusions(read_csv(given.confusions), read_csv(given.best)), output.confusions, **style)
save(draw_evidence(read_csv(given.evidence)), output.evidence, **style)
