"""Write the sets of each recording."""

import sys

import pandas as pd

from phonovar.formats.files import read_json
from phonovar.formats.tables import write_csv
from phonovar.identification.sets import Split

sys.stderr = open(snakemake.log[0], "w")

table = pd.DataFrame(Split(**read_json(snakemake.input[0])).table(), dtype=object)
write_csv(snakemake.output[0], table, **snakemake.params.table)
