"""Check all speakers' tokens together."""

from phonovar.corpus.reading import Reading
from phonovar.formats.files import read_merged
from phonovar.pipeline.job import start_job
from phonovar.variance.check import check_tokens

start_job(snakemake.log[0])

reading, tokens = Reading.load(*snakemake.input), read_merged(snakemake.input)["tokens"]
check_tokens(reading, tokens, snakemake.params.rate).save(snakemake.output[0])
