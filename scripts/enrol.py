"""Train the enhanced system on both training sets."""

from harness import settings, snakemake

from phonovar.enhanced.speech import load_speech
from phonovar.enhanced.system import System
from phonovar.errors import InputError
from phonovar.identification.store import load_sets
from phonovar.identification.trials import Trials
from phonovar.segments import TRAINING_SETS

training = load_sets(snakemake.input.segments, settings["classes"], *TRAINING_SETS)
joined = Trials.join(list(training.values()))
if not System.can_fit(joined):
    raise InputError("identification.corpus: the training sets hold too few phones to enrol anyone")
speech = load_speech(snakemake.input.spectra, training)
System.fit(speech, joined, joined.enrolled[0] | joined.enrolled[1]).save(snakemake.output[0])
