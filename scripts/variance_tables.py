"""Tables 1 and 2, and the tables of cells and coefficients."""

from harness import settings, snakemake

from phonovar.formats.files import read_json
from phonovar.formats.tables import write_csv, write_latex, write_markdown
from phonovar.names import cell_keys
from phonovar.variance.tables import (
    caption,
    cells_table,
    coefficients_table,
    paper_table,
)

output, extras = snakemake.output, settings["table"]
results = [read_json(path) for path in snakemake.input.cells]
cells = cells_table(results)
write_csv(output.cells, cells, **extras)
write_csv(output.coefficients, coefficients_table(results), **extras)

labels = len(cell_keys(cells)) - 1
for column, (csv, markdown, latex) in {
    "states": output.table1,
    "repetition_percent": output.table2,
}.items():
    table, printed = paper_table(cells, column)
    text = caption(cells, column, settings["alpha"], settings["states"], extras["remark"])
    write_csv(csv, table, **extras)
    write_markdown(markdown, printed, text, labels)
    write_latex(latex, printed, text, labels)
