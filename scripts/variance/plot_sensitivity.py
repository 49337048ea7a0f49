"""Plot the results against alpha and the state count."""

from phonovar.figures.style import save
from phonovar.figures.variance import draw_sensitivity
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

alphas, growth = read_csv(snakemake.input.sensitivity), read_csv(snakemake.input.growth)
figure = draw_sensitivity(alphas, growth, snakemake.params.alpha)
save(figure, snakemake.output, **snakemake.params.figure)
