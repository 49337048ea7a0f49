"""The set of each recording."""

import pandas as pd
from harness import settings, snakemake

from phonovar.formats.files import read_json
from phonovar.formats.tables import write_csv

table = pd.DataFrame(read_json(snakemake.input[0]), dtype=object)
write_csv(snakemake.output[0], table, **settings["table"])
