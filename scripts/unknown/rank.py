"""Rank the enrolled speakers for each recording of unknown speaker."""

import sys

import pandas as pd

from phonovar.corpus.sentences import Sentences
from phonovar.errors import InputError
from phonovar.formats.tables import write_csv
from phonovar.identification.voices.corpus import comparisons
from phonovar.identification.voices.ranking import CAUTION, PART_COLUMNS, ranking_table
from phonovar.identification.voices.store import load_voices

sys.stderr = open(snakemake.log[0], "w")

given, params = snakemake.input, snakemake.params
tables, parts = [], list[tuple]()
sentences = Sentences.load(given.reading, given.phones)
try:
    for comparison in comparisons(load_voices(given.voices), params.recordings, sentences):
        tables.append(ranking_table(comparison.rows()))
        parts += comparison.part_rows()
except InputError as error:
    sys.exit(f"Error: {error}")
write_csv(snakemake.output.ranking, pd.concat(tables, ignore_index=True), **params.table)
write_csv(snakemake.output.phones, pd.DataFrame(parts, columns=PART_COLUMNS), **params.table)
print(CAUTION)
