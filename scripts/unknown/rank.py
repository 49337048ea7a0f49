"""Join the batches' tables."""

from phonovar.formats.long_tables import join_files
from phonovar.identification.voices.ranking import CAUTION
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

for name in ("ranking", "phones"):
    join_files(snakemake.output[name], snakemake.input[name])
print(CAUTION)
