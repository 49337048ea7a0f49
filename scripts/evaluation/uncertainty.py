"""Intervals, paired differences, the analysis of variance and the best types."""

from phonovar.evaluation import uncertainty
from phonovar.evaluation.anova import anova_table
from phonovar.evaluation.results import Results
from phonovar.formats.arrays import save
from phonovar.formats.tables import write_csv
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

tests, params = load_trials(snakemake.input.trials).tests, snakemake.params
results = Results.load(tests, snakemake.input.scores, **params.grid)
draws = uncertainty.score_draws(results, **params.statistics)
save(snakemake.output.draws, draws)
tables = {
    "intervals": (intervals := uncertainty.interval_table(draws)),
    "differences": uncertainty.difference_table(draws),
    "best": uncertainty.best_table(results, intervals, params.grid["threshold"]),
    "anova": anova_table(results),
}
for name, table in tables.items():
    write_csv(snakemake.output[name], table.assign(sessions=str(tests.scope)), params.remark)
