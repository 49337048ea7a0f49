"""Consistency by speaker, by group, by take and along the word."""

from phonovar.figures.consistency import draw_contrast, draw_speakers, draw_takes
from phonovar.figures.profiles import MOST_CELLS, draw_profiles
from phonovar.figures.style import save
from phonovar.pipeline.job import start_job
from phonovar.variance.consistency.tables import Consistency

start_job(snakemake.log[0])

output, style = snakemake.output, snakemake.params.figure
result = Consistency.of(list(snakemake.input.speakers), snakemake.params.contrast, MOST_CELLS)
speakers = result.speakers
save(draw_speakers(speakers, result.cells), output[0:2], **style)
save(draw_contrast(speakers, result.levels(speakers), result.contrasts), output[2:4], **style)
save(draw_takes(result.tokens), output[4:6], **style)
save(draw_profiles(result.profile, result.spectrum, result.phones), output[6:8], **style)
