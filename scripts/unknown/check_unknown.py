"""Check the recordings of unknown speaker."""

import sys

from phonovar.corpus.check import check_unknown
from phonovar.corpus.reading import Reading

sys.stderr = open(snakemake.log[0], "w")

check_unknown(Reading.load(*snakemake.input), **snakemake.params.settings).save(snakemake.output[0])
