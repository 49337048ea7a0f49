"""Each segment's decision, confusions, each phone's score, and what training left out."""

import pandas as pd

from phonovar.evaluation import breakdown
from phonovar.evaluation.results import Results
from phonovar.formats.tables import write_csv
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

given, params, trials = snakemake.input, snakemake.params, load_trials(snakemake.input.trials)
results = Results.load(trials.tests, given.scores, **params.grid)
sets = {r: trials.take(trials.set == 2 * r - 1) for r in trials.replications}
training = [
    {"bpc": row["bpc"], "model": model, "replication": r} | row
    for model, folder in zip(results.systems, given.models, strict=True)
    for r, own in sets.items()
    for row in HmmSystem(model).load(f"{folder}/replication{r}.npz").shortfall(own)
]
training.sort(key=lambda row: list(trials.classes).index(row["bpc"]))
for name, table in {**breakdown.tables(results), "training": pd.DataFrame(training)}.items():
    write_csv(snakemake.output[name], table.assign(sessions=str(trials.scope)), **params.table)
