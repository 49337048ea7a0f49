"""The reliability of all cells in one table, and their growth at other alphas."""

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.pipeline.job import start_job
from phonovar.variance.reliability import COLUMNS
from phonovar.variance.tables import in_order, keyed_table, steps_table

start_job(snakemake.log[0])

merged, output, extras = read_merged(snakemake.input), snakemake.output, snakemake.params.table
write_csv(output.intervals, keyed_table(in_order(merged["rows"]), COLUMNS).round(6), **extras)
for name in ("growth", "sensitivity"):
    write_csv(output[name], steps_table(in_order(merged["steps"]), name), **extras)
