"""Rank the enrolled speakers for each recording of unknown speaker."""

import sys

from phonovar.corpus.sentences import Sentences
from phonovar.formats.tables import write_csv
from phonovar.identification.enhanced.voices import CAUTION, load_voices

sys.stderr = open(snakemake.log[0], "w")

sentences = Sentences.load(snakemake.input.reading, snakemake.input.phones)
ranking = load_voices(snakemake.input.voices).ranking(sentences)
write_csv(snakemake.output[0], ranking, **snakemake.params.table)
print(CAUTION)
