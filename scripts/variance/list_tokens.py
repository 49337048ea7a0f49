"""Write every token's span, as a manifest."""

import os
import sys

import pandas as pd

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv

sys.stderr = open(snakemake.log[0], "w")

# Whole paths, so that a corrected copy works as a manifest wherever it is kept.
rows = [t | {"audio": os.path.abspath(t["audio"])} for t in read_merged(snakemake.input)["tokens"]]
write_csv(snakemake.output[0], pd.DataFrame(rows, dtype=object), **snakemake.params.table)
