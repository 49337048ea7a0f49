"""Examine each of one speaker's cells."""

import zlib

import numpy as np
from harness import settings, snakemake

from phonovar.features.store import load_cell
from phonovar.formats.arrays import save
from phonovar.formats.files import read_json, write_json
from phonovar.variance.examination import examine

rows, resampled = [], []
for cell in map(read_json, snakemake.input.cells):
    key = {name: cell[name] for name in ("speaker", "word", "session") if name in cell}
    row: dict[str, float] = {}
    if "alignment" in cell:
        tokens, sessions = load_cell(snakemake.input.cepstra, cell)
        # A stream for each cell, so that no other cell changes its interval.
        random = np.random.default_rng([settings["seed"], zlib.crc32(ascii(key).encode())])
        states, method = np.array(cell["alignment"]), settings["first_segmentation"]
        row, draws = examine(tokens, states, sessions, method, settings["resamples"], random)
        resampled += [] if draws is None else [draws]
    rows.append(key | row)
write_json(snakemake.output.rows, {"rows": rows})
save(snakemake.output.draws, draws=np.array(resampled, np.float32))
