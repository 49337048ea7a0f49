"""Check the recordings of unknown speaker."""

from phonovar.corpus.check import check_unknown
from phonovar.corpus.reading import Reading
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

check_unknown(Reading.load(*snakemake.input), **snakemake.params.settings).save(snakemake.output[0])
