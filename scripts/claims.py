"""Judge the papers' claims."""

import pandas as pd
from harness import settings, snakemake

from phonovar.claims import identification, variance
from phonovar.claims.rules import judge
from phonovar.formats.arrays import load, load_array
from phonovar.formats.tables import read_csv, write_csv
from phonovar.identification.uncertainty import ScoreDraws

given, claims = snakemake.input, {}
if "variance" in settings["studies"]:
    draws = [cell for path in given.cell_draws for cell in load_array(path, "draws")]
    cells = variance.joined(read_csv(given.cells), read_csv(given.examined[0]), draws)
    vq = load_array(given.vq, "draws")
    claims["variance"] = variance.claims(cells, vq, read_csv(given.paper_variance))
if "identification" in settings["studies"]:
    scores = load(given.score_draws, ScoreDraws)
    claims["identification"] = identification.claims(scores, read_csv(given.anova))
rows = [{"study": study, **row} for study, own in claims.items() for row in judge(own)]
write_csv(snakemake.output[0], pd.DataFrame(rows), settings["remark"])
