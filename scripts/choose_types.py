"""Choose types on held-out training speech, and score the choices on the test sets."""

import numpy as np
from harness import settings, snakemake

from phonovar.formats.arrays import load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.comparison import system_table
from phonovar.identification.proposal import choose_types, chosen_systems
from phonovar.identification.results import load_results
from phonovar.identification.store import save_systems

given, output, threshold = snakemake.input, snakemake.output, settings["threshold"]
results = {result.bpc: result for result in load_results(given.segments, given.trained, settings)}
training = {bpc: result.trials.training for bpc, result in results.items()}
credits = {b: np.column_stack([load_array(path, b) for path in given.held_out]) for b in results}
choices = choose_types(training, credits, settings["models"], threshold)
systems = chosen_systems(choices, results, threshold)

tests = {bpc: result.tests for bpc, result in results.items()}
write_csv(output.choices, choices, settings["remark"])
write_csv(output.scores, system_table(tests, systems, threshold), settings["remark"])
save_systems(output.systems, systems)
