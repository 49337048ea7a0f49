"""Train one type on one class for every speaker, and score the test segments."""

from harness import settings, snakemake

from phonovar.formats.arrays import save
from phonovar.identification.decisions import decide
from phonovar.identification.experiment import run_experiment
from phonovar.identification.store import load_class
from phonovar.models.topology import ModelType

segments, trials = load_class(*snakemake.input)
model_type = ModelType.parse(settings["model"])
scores, training, models = run_experiment(model_type, segments, trials, settings["passes"])
decisions = decide(scores, trials.speaker[trials.is_test])
parameters = {f"{name}{r}": v for r, hmm in models.items() for name, v in hmm.arrays.items()}
save(snakemake.output[0], decisions, training, log_likelihoods=scores, **parameters)
