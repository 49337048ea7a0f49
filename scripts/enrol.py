"""Train the enhanced system on both training sets."""

from harness import settings, snakemake

from phonovar.enhanced.experiment import enrol
from phonovar.errors import InputError
from phonovar.identification.store import load_sets
from phonovar.segments import TRAINING_SETS

training = load_sets(snakemake.input.segments, settings["classes"], *TRAINING_SETS)
if not (system := enrol(snakemake.input.spectra, training)):
    raise InputError("identification.corpus: the training sets hold too few phones to enrol anyone")
system.save(snakemake.output[0])
