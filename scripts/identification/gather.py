"""Bring all speakers' segments of one class together, by set."""

import sys

from phonovar.formats.arrays import load, load_mapped
from phonovar.formats.files import read_json
from phonovar.identification.check import nothing_to_test
from phonovar.identification.gather import gather
from phonovar.identification.sets import Split
from phonovar.pipeline.job import start_job
from phonovar.segments import Phones

start_job(snakemake.log[0])

given, split = snakemake.input, Split(**read_json(snakemake.input.split))
for problem in nothing_to_test(split):
    sys.exit(f"Error: {problem.what}")
files = zip(given.phones, given.frames, strict=True)
speakers = ((load(phones, Phones), load_mapped(frames)) for phones, frames in files)
gather(speakers, split, **snakemake.params.settings).save(snakemake.output.trials)
