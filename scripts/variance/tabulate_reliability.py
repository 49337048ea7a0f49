"""The reliability of all cells in one table."""

import sys

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.variance.reliability import COLUMNS
from phonovar.variance.tables import in_order, keyed_table

sys.stderr = open(snakemake.log[0], "w")

table = keyed_table(in_order(read_merged(snakemake.input)["rows"]), COLUMNS)
write_csv(snakemake.output[0], table.round(6), **snakemake.params.table)
