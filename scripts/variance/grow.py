"""Grow every speaker's model of one word, and split its variance."""

from phonovar.formats.files import write_json
from phonovar.pipeline.job import start_job
from phonovar.variance.cells import analyse_cell
from phonovar.variance.token_file import load_cells

start_job(snakemake.log[0])

cells = [
    cell | analyse_cell(cepstra.tokens, snakemake.params.settings)
    for cell, cepstra in load_cells(snakemake.params.cells, snakemake.input.cepstra)
]
write_json(snakemake.output[0], {"cells": cells})
