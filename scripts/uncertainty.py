"""Intervals, paired differences, the analysis of variance and the best types."""

import pandas as pd
from harness import settings, snakemake

from phonovar.formats.arrays import load_array, save
from phonovar.formats.tables import write_csv
from phonovar.identification import anova, uncertainty
from phonovar.identification.bootstrap import Bootstrap
from phonovar.identification.results import load_results
from phonovar.identification.trials import Trials

output, remark = snakemake.output, settings["remark"]
results = list(load_results(snakemake.input.segments, snakemake.input.trained, settings))
tests = Trials.join([result.tests for result in results])
frames = [
    load_array(path, "lengths")[result.trials.is_test]
    for path, result in zip(snakemake.input.segments, results, strict=True)
]
bootstrap = Bootstrap(tests, settings["resamples"], settings["seed"])
scores = uncertainty.score_draws(results, bootstrap, frames)
intervals = uncertainty.interval_table(scores)
save(output.draws, scores)
write_csv(output.intervals, intervals, remark)
write_csv(output.differences, uncertainty.difference_table(scores), remark)
write_csv(output.best, uncertainty.best_table(results, intervals, settings["threshold"]), remark)

rows = [
    {"bpc": result.bpc, **row}
    for result in results
    for row in anova.anova_rows(result.tests, result.credits, settings["models"])
]
write_csv(output.anova, pd.DataFrame(rows, columns=anova.COLUMNS), remark)
