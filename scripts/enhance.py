"""Train the enhanced system on one replication's training set, and score its test set."""

from harness import settings, snakemake

from phonovar.enhanced.experiment import enrol, score_tests
from phonovar.formats.arrays import save
from phonovar.identification.store import load_sets
from phonovar.segments import REPLICATIONS

given, sets = snakemake.input, REPLICATIONS[int(snakemake.wildcards.number)]
training, tests = (load_sets(given.segments, settings["classes"], number) for number in sets)
system = enrol(given.spectra, training)
(system.save if system else save)(snakemake.output[0], **score_tests(system, given.spectra, tests))
