"""The enhanced system's scores, from both replications."""

import numpy as np
from harness import settings, snakemake

from phonovar.formats.arrays import load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.comparison import system_table
from phonovar.identification.store import load_sets, save_systems
from phonovar.segments import TEST_SETS

tests = load_sets(snakemake.input.segments, settings["classes"], *TEST_SETS)
replications = snakemake.input.replications
scores = {bpc: np.concatenate([load_array(path, bpc) for path in replications]) for bpc in tests}
save_systems(snakemake.output.systems, {"enhanced": scores})
table = system_table(tests, {"enhanced": scores}, settings["threshold"])
write_csv(snakemake.output.scores, table, settings["remark"])
