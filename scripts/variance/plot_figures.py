"""The first paper's Figures 1 to 3."""

from phonovar.figures.style import save
from phonovar.figures.topology import draw_topology
from phonovar.figures.variance import draw_pair, draw_words
from phonovar.formats.tables import read_csv
from phonovar.pipeline.job import start_job
from phonovar.variance.tables import opposed_pair

start_job(snakemake.log[0])

output, shown, style = snakemake.output, snakemake.params.shown, snakemake.params.figure
coefficients = read_csv(snakemake.input.coefficients)
pair, opposed = opposed_pair(read_csv(snakemake.input.cells), shown["word"], shown["pair"])
chosen = bool(shown["word"] or shown["pair"])
save(draw_topology(), output[0:2], **style)
save(draw_words(coefficients, shown["speaker"]), output[2:4], **style)
save(draw_pair(coefficients, pair, opposed, chosen), output[4:6], **style)
