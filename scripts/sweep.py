"""Grow one cell past any usual alpha."""

from harness import settings, snakemake

from phonovar.features.token_file import load_cell
from phonovar.formats.files import write_json
from phonovar.variance.sweep import ALPHAS, at_alpha, sweep

cell = settings["cell"]
steps = sweep(load_cell(snakemake.input.cepstra, cell)[0], settings["first_segmentation"])
kept = [cell | {"alpha": alpha} | at_alpha(steps, alpha) for alpha in ALPHAS if steps]
write_json(snakemake.output[0], {"growth": [cell | step for step in steps], "alphas": kept})
