"""Choose types on held-out training speech, and score the choices on the test sets."""

from phonovar.evaluation.results import Results, load_scores, save_scores
from phonovar.evaluation.score_tables import system_table
from phonovar.formats.arrays import load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.proposal import propose
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, output, params = snakemake.input, snakemake.output, snakemake.params
trials, files = load_trials(given.trials), dict(zip(params.models, given.scores, strict=True))
credits = {m: load_array(path, m) for m, path in zip(files, given.held_out, strict=True)}
choices, systems = propose(trials, credits, lambda name: load_scores(files[name]), params.threshold)
for path, scores in zip(output.systems, systems.values(), strict=True):
    save_scores(path, scores, trials.tests)
write_csv(output.choices, choices, params.remark)
results = Results.of(trials.tests, systems, params.threshold)
write_csv(output.scores, system_table(results), params.remark)
