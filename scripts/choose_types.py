"""Choose types on held-out training speech, and score the choices on the test sets."""

import numpy as np
from harness import settings, snakemake

from phonovar.formats.arrays import load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.comparison import system_rows
from phonovar.identification.proposal import apply_choices, choose_types
from phonovar.identification.results import load_results
from phonovar.identification.scores import score_table
from phonovar.identification.store import Systems, save_systems

given, threshold = snakemake.input, settings["threshold"]
results = {result.bpc: result for result in load_results(given.segments, given.trained, settings)}
training = {bpc: result.trials.take(~result.trials.is_test) for bpc, result in results.items()}
credits = {b: np.column_stack([load_array(path, b) for path in given.held_out]) for b in results}
choices = choose_types(training, credits, settings["models"], threshold)
write_csv(snakemake.output.choices, choices, settings["remark"])

systems: Systems = {}
for (system, bpc), own in choices.groupby(["system", "bpc"], sort=False):
    result = results[bpc]
    scores = {m: load_array(result.paths[m], "log_likelihoods") for m in set(own.model.dropna())}
    systems.setdefault(system, {})[bpc] = apply_choices(own, result.trials, threshold, scores)
save_systems(snakemake.output.systems, systems)
rows = system_rows({bpc: result.tests for bpc, result in results.items()}, systems, threshold)
write_csv(snakemake.output.scores, score_table(rows), settings["remark"])
