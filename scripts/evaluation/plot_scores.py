"""The second paper's Figures 1 to 4."""

from phonovar.figures.identification import draw_scores
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

for i, means in enumerate(map(read_csv, snakemake.input)):
    save(draw_scores(means), snakemake.output[2 * i : 2 * i + 2], **snakemake.params.figure)
