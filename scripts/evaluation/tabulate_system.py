"""One system's scores, in the columns of scores.csv."""

from phonovar.evaluation.results import Results
from phonovar.evaluation.score_tables import system_table
from phonovar.formats.tables import write_csv
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

tests = load_trials(snakemake.input.trials).tests
results = Results.load(tests, snakemake.input.scores, **snakemake.params.grid)
write_csv(snakemake.output[0], system_table(results), snakemake.params.remark)
