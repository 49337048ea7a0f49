"""The enhanced system's scores, from both replications."""

import numpy as np
from harness import settings, snakemake

from phonovar.formats.arrays import load, load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.comparison import save_systems, system_rows
from phonovar.identification.scores import score_table
from phonovar.identification.trials import Trials

paths = dict(zip(settings["classes"], snakemake.input.segments, strict=True))
tests = {bpc: load(path, Trials).tests for bpc, path in paths.items()}
replications = snakemake.input.replications
scores = {bpc: np.concatenate([load_array(path, bpc) for path in replications]) for bpc in tests}
save_systems(snakemake.output.systems, {"enhanced": scores})
rows = system_rows(tests, {"enhanced": scores}, settings["threshold"])
write_csv(snakemake.output.scores, score_table(rows), settings["remark"])
