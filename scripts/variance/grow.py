"""Grow every speaker's model of one word, and split its variance."""

import sys

from phonovar.formats.files import write_json
from phonovar.variance.cells import analyse_cell
from phonovar.variance.token_file import load_cells

sys.stderr = open(snakemake.log[0], "w")

cells = [
    cell | analyse_cell(cepstra.tokens, snakemake.params.settings)
    for cell, cepstra in load_cells(snakemake.params.cells, snakemake.input.cepstra)
]
write_json(snakemake.output[0], {"cells": cells})
