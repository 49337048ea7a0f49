"""Compare the systems on single segments, and as the amount of speech grows."""

from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.comparison import comparison_table, evidence_table
from phonovar.evaluation.results import Results, load_scores
from phonovar.formats.tables import write_csv
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

tests, params = load_trials(snakemake.input.trials).tests, snakemake.params
results = Results.load(tests, snakemake.input.scores, params.systems)
bootstrap = Bootstrap(tests, **params.statistics)
scores = zip(results.systems, map(load_scores, snakemake.input.scores), strict=True)
tables = comparison_table(results, bootstrap), evidence_table(tests, scores, bootstrap)
for path, table in zip(snakemake.output, tables, strict=True):
    write_csv(path, table.assign(sessions=str(tests.scope)), params.remark)
