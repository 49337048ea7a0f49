"""Fit one system to each replication's training set, and score its test set."""

from pathlib import Path
from pkgutil import resolve_name

from phonovar.evaluation.results import save_scores
from phonovar.identification.speech import Speech, all_trials
from phonovar.identification.systems import replicate
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

system = resolve_name(snakemake.params.system)(**snakemake.params.settings)
classes = [Speech.load(path) for path in snakemake.input.trials]
scores, fitted = replicate(system, classes)
for replication, own in fitted.items():
    own.save(Path(snakemake.output.models, f"replication{replication}.npz"))
save_scores(snakemake.output.scores, scores, all_trials([own.trials for own in classes]).tests)
