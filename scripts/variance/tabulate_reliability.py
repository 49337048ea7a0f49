"""The reliability of all cells in one table, and their growth at other alphas."""

import sys

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.variance.reliability import COLUMNS
from phonovar.variance.tables import in_order, keyed_table, steps_table

sys.stderr = open(snakemake.log[0], "w")

merged, output, extras = read_merged(snakemake.input), snakemake.output, snakemake.params.table
write_csv(output.intervals, keyed_table(in_order(merged["rows"]), COLUMNS).round(6), **extras)
for name in ("growth", "sensitivity"):
    write_csv(output[name], steps_table(in_order(merged["steps"]), name), **extras)
