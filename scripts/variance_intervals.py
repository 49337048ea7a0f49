"""The examinations of all cells in one table."""

from harness import settings, snakemake

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.variance.examination import COLUMNS
from phonovar.variance.tables import keyed_table

table = keyed_table(read_merged(snakemake.input.rows)["rows"], COLUMNS)
write_csv(snakemake.output[0], table.round(6), **settings["table"])
