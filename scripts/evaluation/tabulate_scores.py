"""The scores of all duration classes in one table, and the means of each."""

import sys

from phonovar.evaluation.score_tables import averaged, score_table
from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv

sys.stderr = open(snakemake.log[0], "w")

table, params = score_table(read_merged(snakemake.input)["rows"]), snakemake.params
write_csv(snakemake.output.scores, table, params.remark)
means = averaged(table)
for duration, path in zip(params.durations, snakemake.output.means, strict=True):
    write_csv(path, means[means.duration == duration], params.remark)
if missing := table.score.isna().sum():
    print(f"{missing} of {len(table)} rows of scores.csv have too little data")
