"""Plot the confusions of each class's best type."""

from phonovar.figures.identification import draw_confusions
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

figure = draw_confusions(read_csv(snakemake.input.confusions), read_csv(snakemake.input.best))
save(figure, snakemake.output, **snakemake.params.figure)
