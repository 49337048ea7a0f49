"""Plot where the vocalic parts were cut."""

import sys

from phonovar.figures.spans import draw_spans
from phonovar.figures.style import save
from phonovar.formats.arrays import load
from phonovar.variance.token_file import Spans

sys.stderr = open(snakemake.log[0], "w")

figure = draw_spans([load(path, Spans) for path in snakemake.input])
save(figure, snakemake.output, **snakemake.params.figure)
