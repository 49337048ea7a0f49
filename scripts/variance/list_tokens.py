"""Write every token's span, as a manifest."""

import os

import pandas as pd

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

# Whole paths, so that a corrected copy works as a manifest wherever it is kept.
rows = [t | {"audio": os.path.abspath(t["audio"])} for t in read_merged(snakemake.input)["tokens"]]
write_csv(snakemake.output[0], pd.DataFrame(rows, dtype=object), **snakemake.params.table)
