"""Check all speakers' tokens together."""

import sys

from phonovar.corpus.reading import Reading
from phonovar.formats.files import read_merged
from phonovar.variance.check import check_tokens

sys.stderr = open(snakemake.log[0], "w")

reading, tokens = Reading.load(*snakemake.input), read_merged(snakemake.input)["tokens"]
check_tokens(reading, tokens, snakemake.params.rate).save(snakemake.output[0])
