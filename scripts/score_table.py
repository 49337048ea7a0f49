"""The scores of all duration classes in one table, and the means of each."""

import sys

from harness import settings, snakemake

from phonovar.formats.files import read_json
from phonovar.formats.tables import write_csv
from phonovar.identification.score_tables import averaged, score_table

table = score_table([row for path in snakemake.input.rows for row in read_json(path)])
write_csv(snakemake.output.scores, table, settings["remark"])
means = averaged(table)
for duration, path in zip(settings["durations"], snakemake.output.means, strict=True):
    write_csv(path, means[means.duration == duration], settings["remark"])
if missing := table.score.isna().sum():
    print(f"{missing} of {len(table)} rows of scores.csv have too little data", file=sys.stderr)
