"""Examine each of one speaker's cells."""

import numpy as np
from harness import settings, snakemake

from phonovar.features.token_file import load_cell
from phonovar.formats.arrays import save
from phonovar.formats.files import read_json, write_json
from phonovar.variance.examination import examine

method, resamples, seed = (settings[key] for key in ("first_segmentation", "resamples", "seed"))
examined = [
    examine(cell, *load_cell(snakemake.input.cepstra, cell), method, resamples, seed)
    for cell in map(read_json, snakemake.input.cells)
]
draws = [draws for _, draws in examined if draws is not None]
write_json(snakemake.output.rows, {"rows": [row for row, _ in examined]})
save(snakemake.output.draws, draws=np.array(draws, np.float32))
