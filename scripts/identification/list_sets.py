"""Write the sets of each recording."""

import pandas as pd

from phonovar.formats.files import read_json
from phonovar.formats.tables import write_csv
from phonovar.identification.sets import Split
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

table = pd.DataFrame(Split(**read_json(snakemake.input[0])).table(), dtype=object)
write_csv(snakemake.output[0], table, **snakemake.params.table)
