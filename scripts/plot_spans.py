"""Plot where the vocalic parts were cut."""

from harness import settings, snakemake

from phonovar.features.token_file import load_spans
from phonovar.figures.spans import draw_spans
from phonovar.figures.style import save

figure = draw_spans([load_spans(path) for path in snakemake.input])
save(figure, snakemake.output, **settings["figure"])
