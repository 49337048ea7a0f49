"""Train one type on one class for every speaker, and score the test segments."""

from harness import settings, snakemake

from phonovar.identification.decisions import decide
from phonovar.identification.experiment import run_experiment
from phonovar.identification.model_file import save_models
from phonovar.identification.store import load_class
from phonovar.models.topology import ModelType

segments, trials = load_class(*snakemake.input)
model_type = ModelType.parse(settings["model"])
scores, training, models = run_experiment(model_type, segments, trials, settings["passes"])
decisions = decide(scores, trials.speaker[trials.is_test])
save_models(snakemake.output[0], models, training, scores, decisions)
