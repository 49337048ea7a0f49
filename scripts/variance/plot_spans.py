"""Plot where the vocalic parts were cut."""

from phonovar.figures.spans import draw_spans
from phonovar.figures.style import save
from phonovar.formats.arrays import load
from phonovar.pipeline.job import start_job
from phonovar.variance.token_file import Spans

start_job(snakemake.log[0])

figure = draw_spans([load(path, Spans) for path in snakemake.input])
save(figure, snakemake.output, **snakemake.params.figure)
