"""Intervals, held-out tokens, sessions, first segmentations and other alphas, for one word."""

from phonovar.formats.arrays import save
from phonovar.formats.files import read_json, write_json
from phonovar.names import cell_keys
from phonovar.pipeline.job import start_job
from phonovar.variance.cells import sensitivity
from phonovar.variance.reliability import assess
from phonovar.variance.token_file import load_cells

start_job(snakemake.log[0])

params, grown = snakemake.params, read_json(snakemake.input.cells)["cells"]
assessed, steps = [], []
for cell, own in load_cells(grown, snakemake.input.cepstra):
    assessed.append(assess(cell, own.tokens, own.session, params.method, **params.statistics))
    keys = {key: cell[key] for key in cell_keys(cell)}
    steps.append(keys | sensitivity(cell, own.tokens, params.method))
write_json(snakemake.output.rows, {"rows": [row for row, _ in assessed], "steps": steps})
save(snakemake.output.draws, draws=[d.astype("float32") for _, d in assessed if d is not None])
