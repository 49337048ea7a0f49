"""Judge the papers' claims."""

import pandas as pd

from phonovar.evaluation.uncertainty import ScoreDraws
from phonovar.formats.arrays import load, load_array
from phonovar.formats.files import read_merged
from phonovar.formats.tables import read_csv, write_csv
from phonovar.papers import identification, variance
from phonovar.papers.rules import judge
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, claims = snakemake.input, {}
if "variance" in snakemake.params.studies:
    draws = (cell for path in given.cell_draws for cell in load_array(path, "draws"))
    cells = variance.joined(read_csv(given.cells), read_merged(given.reliability)["rows"], draws)
    vq = load_array(given.vq, "draws")
    claims["variance"] = variance.claims(cells, vq, read_csv(given.paper_variance))
if "identification" in snakemake.params.studies:
    scores = load(given.score_draws, ScoreDraws)
    claims["identification"] = identification.claims(scores, read_csv(given.anova))
rows = [{"study": study, **row} for study, own in claims.items() for row in judge(own)]
write_csv(snakemake.output[0], pd.DataFrame(rows), snakemake.params.remark)
