"""Train the enhanced system on both training sets."""

from harness import settings, snakemake

from phonovar.enhanced.speech import load_speech
from phonovar.enhanced.system import System
from phonovar.errors import InputError
from phonovar.formats.arrays import load
from phonovar.identification.trials import Trials

classes = (load(path, Trials) for path in snakemake.input.segments)
training = {b: t.take(~t.is_test) for b, t in zip(settings["classes"], classes, strict=True)}
joined = Trials.join(list(training.values()))
if not System.can_fit(joined):
    raise InputError("identification.corpus: the training sets hold too few phones to enrol anyone")
speech = load_speech(snakemake.input.spectra, training)
System.fit(speech, joined, joined.enrolled[0] | joined.enrolled[1]).save(snakemake.output[0])
