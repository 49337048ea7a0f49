"""One front end's frames of one speaker's phone segments."""

from pkgutil import resolve_name

from phonovar.corpus.sentences import Sentences
from phonovar.formats.arrays import save_mappable
from phonovar.identification.gather import extract
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

sentences = Sentences.load(snakemake.input.reading, snakemake.input.phones)
front_end = resolve_name(snakemake.params.front_end)
save_mappable(snakemake.output[0], extract(sentences, front_end, snakemake.params.rate))
