"""Tables 1 and 2, and the tables of cells and coefficients."""

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv, write_latex, write_markdown
from phonovar.names import cell_keys
from phonovar.pipeline.job import start_job
from phonovar.variance import tables

start_job(snakemake.log[0])

output, extras, settings = snakemake.output, snakemake.params.table, snakemake.params.settings
results = tables.in_order(read_merged(snakemake.input)["cells"])
cells = tables.cells_table(results)
write_csv(output.cells, cells, **extras)
write_csv(output.coefficients, tables.coefficients_table(results), **extras)
write_csv(output.table2, tables.paper_table(cells, "repetition_percent")[0], **extras)

table, printed = tables.paper_table(cells, "states")
text = tables.caption(cells, "states", **settings, remark=extras["remark"])
write_csv(output.table1[0], table, **extras)
write_markdown(output.table1[1], printed, text, len(cell_keys(cells)) - 1)
write_latex(output.table1[2], printed, text, len(cell_keys(cells)) - 1)
