"""Score, reliability and coverage of every class and type, for one duration class."""

from phonovar.evaluation.results import Results
from phonovar.evaluation.score_rows import score_rows
from phonovar.formats.files import write_json
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

tests = load_trials(snakemake.input.trials).tests
results = Results.load(tests, snakemake.input.scores, **snakemake.params.grid)
write_json(snakemake.output[0], {"rows": list(score_rows(results, snakemake.wildcards.duration))})
