"""Learn the voices from all of the corpus."""

import sys

from phonovar.corpus.sentences import Sentences
from phonovar.errors import InputError
from phonovar.identification.voices.corpus import enrol_sentences
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

speakers = list(map(Sentences.load, snakemake.input.readings, snakemake.input.phones))
try:
    enrol_sentences(speakers, snakemake.params.embedding).save(snakemake.output[0])
except InputError as error:
    sys.exit(f"Error: {error}")
