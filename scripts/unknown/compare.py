"""Rank the enrolled speakers for each of a batch of recordings of unknown speaker."""

import sys
from collections.abc import Iterator

import pandas as pd

from phonovar.corpus.sentences import Sentences
from phonovar.errors import InputError
from phonovar.formats.long_tables import write_parts
from phonovar.formats.tables import write_csv
from phonovar.identification.voices.corpus import comparisons
from phonovar.identification.voices.ranking import PART_COLUMNS, ranking_table
from phonovar.identification.voices.store import load_voices
from phonovar.identification.voices.voices import Voices
from phonovar.pipeline.job import start_job
from phonovar.progress import progress

start_job(snakemake.log[0])

given, params, parts = snakemake.input, snakemake.params, list[tuple]()
sentences = Sentences.load(given.reading, given.phones)


def tables(voices: Voices) -> Iterator[pd.DataFrame]:
    """A few recordings' rows at a time, as 10,000 by 500 speakers would not fit in memory."""
    rows, found = [], comparisons(voices, params.recordings, sentences)
    for count, comparison in enumerate(progress(found, "Comparing", len(params.recordings)), 1):
        rows += comparison.rows()
        parts.extend(comparison.part_rows())
        if len(rows) > 20_000 or count == len(params.recordings):
            yield ranking_table(rows)
            rows = []


try:
    write_parts(snakemake.output.ranking, tables(load_voices(given.voices)), **params.table)
except InputError as error:
    sys.exit(f"Error: {error}")
write_csv(snakemake.output.phones, pd.DataFrame(parts, columns=PART_COLUMNS), **params.table)
