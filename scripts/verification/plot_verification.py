"""Draw the Tippett and DET plots, and the ranking of sounds."""

from phonovar.figures.style import save
from phonovar.figures.verification import draw_det, draw_sounds, draw_tippett
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, output, style = snakemake.input, snakemake.output, snakemake.params.figure
trials, sessions = read_csv(given.trials), next(iter(read_csv(given.metrics).sessions), "")
save(draw_tippett(trials, sessions), output.tippett, **style)
save(draw_det(trials, sessions), output.det, **style)
save(draw_sounds(read_csv(given.sounds), sessions), output.sounds, **style)
