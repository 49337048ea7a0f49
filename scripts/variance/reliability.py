"""Intervals, held-out tokens, sessions and first segmentations, for one word's cells."""

import sys

from phonovar.formats.arrays import save
from phonovar.formats.files import read_json, write_json
from phonovar.variance.reliability import assess
from phonovar.variance.token_file import load_cells

sys.stderr = open(snakemake.log[0], "w")

cells = load_cells(read_json(snakemake.input.cells)["cells"], snakemake.input.cepstra)
assessed = [
    assess(cell, own.tokens, own.session, snakemake.params.method, **snakemake.params.statistics)
    for cell, own in cells
]
write_json(snakemake.output.rows, {"rows": [row for row, _ in assessed]})
save(snakemake.output.draws, draws=[d.astype("float32") for _, d in assessed if d is not None])
