"""Table 2 in Markdown and LaTeX, with the intervals of intervals.csv."""

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_latex, write_markdown
from phonovar.names import cell_keys
from phonovar.pipeline.job import start_job
from phonovar.variance import tables
from phonovar.variance.reliability import resample
from phonovar.variance.token_file import load_cells

start_job(snakemake.log[0])

params, results = snakemake.params, tables.in_order(read_merged(snakemake.input.cells)["cells"])
rows = [
    resample(cell, own.tokens, **params.statistics)[0]
    for cell, own in load_cells(results, snakemake.input.cepstra)
]
cells = tables.cells_table(results).merge(tables.keyed_table(rows, ["low", "high"]), "left")
printed = tables.paper_table(cells, "repetition_percent")[1]
text = tables.caption(cells, "repetition_percent", **params.settings, remark=params.remark)
write_markdown(snakemake.output[0], printed, text, len(cell_keys(cells)) - 1)
write_latex(snakemake.output[1], printed, text, len(cell_keys(cells)) - 1)
