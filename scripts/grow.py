"""Grow one cell's model and split its variance."""

from harness import settings, snakemake

from phonovar.features.token_file import load_cell
from phonovar.formats.files import write_json
from phonovar.variance.cells import analyse_cell

tokens, _ = load_cell(snakemake.input.cepstra, settings["cell"])
result = analyse_cell(tokens, settings["alpha"], settings["states"], settings["first_segmentation"])
write_json(snakemake.output[0], settings["cell"] | result)
