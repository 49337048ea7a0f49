"""Intervals, paired differences, the analysis of variance and the best types."""

from harness import settings, snakemake

from phonovar.formats.arrays import save
from phonovar.formats.tables import write_csv
from phonovar.identification import uncertainty
from phonovar.identification.anova import anova_table
from phonovar.identification.results import load_results

output, remark = snakemake.output, settings["remark"]
results = list(load_results(snakemake.input.segments, snakemake.input.trained, settings))
scores = uncertainty.score_draws(results, settings["resamples"], settings["seed"])
intervals = uncertainty.interval_table(scores)
save(output.draws, scores)
write_csv(output.intervals, intervals, remark)
write_csv(output.differences, uncertainty.difference_table(scores), remark)
write_csv(output.best, uncertainty.best_table(results, intervals, settings["threshold"]), remark)
write_csv(output.anova, anova_table(results), remark)
