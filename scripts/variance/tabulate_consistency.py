"""The tables of consistency."""

from phonovar.formats.long_tables import write_parts
from phonovar.formats.tables import write_csv
from phonovar.pipeline.job import start_job
from phonovar.variance.consistency.tables import Consistency, joined

start_job(snakemake.log[0])

paths, extras = list(snakemake.input.speakers), snakemake.params.table
result = Consistency.of(paths, snakemake.params.contrast, spectra=1)
write_parts(snakemake.output.spectrum, (joined([path], "spectrum") for path in paths), **extras)
for name in ("cells", "speakers", "tokens", "profile", "phones", "contrasts", "changes"):
    table = getattr(result, name).copy()
    for column in table.select_dtypes(["bool", "boolean"]):
        table[column] = table[column].map({True: "true", False: "false"})
    write_csv(snakemake.output[name], table, **extras)
for row in result.contrasts.dropna(subset="note").drop_duplicates(["first", "second"]).itertuples():
    if row.note:
        pair = f" ({row.first} and {row.second})" if isinstance(row.first, str) else ""
        print(f"Contrast by {row.contrast}{pair}: {row.note}.")
