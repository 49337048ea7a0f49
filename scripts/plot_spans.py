"""Plot where the vocalic parts were cut."""

from harness import settings, snakemake

from phonovar.features.store import Spans
from phonovar.figures.spans import draw_spans
from phonovar.figures.style import save
from phonovar.formats.arrays import load

save(
    draw_spans([load(path, Spans) for path in snakemake.input]),
    snakemake.output,
    **settings["figure"],
)
