"""The scores of all duration classes in one table, and the means of each with their intervals."""

from phonovar.evaluation.printed_scores import printed_scores
from phonovar.evaluation.results import Results
from phonovar.evaluation.score_tables import averaged, score_table
from phonovar.evaluation.uncertainty import interval_table, score_draws
from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv, write_latex, write_markdown
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, output, params = snakemake.input, snakemake.output, snakemake.params
table = score_table(read_merged(given.rows)["rows"])
write_csv(output.scores, table, params.remark)
results = Results.load(load_trials(given.trials).tests, given.scores, **params.grid)
intervals = interval_table(score_draws(results, **params.statistics))
means = averaged(table).merge(intervals.drop(columns="score"), "left")
for i, duration in enumerate(params.durations):
    own = means[means.duration == duration]
    write_csv(output.means[i], own, params.remark)
    write_markdown(output.markdown[i], *printed_scores(own, params.remark))
    write_latex(output.latex[i], *printed_scores(own, params.remark))
if missing := table.score.isna().sum():
    print(f"{missing} of {len(table)} rows of scores.csv have too little data")
