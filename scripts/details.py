"""Each segment's decision, confusions, each phone's score, and what training left out."""

import pandas as pd
from harness import settings, snakemake

from phonovar.formats.tables import write_csv
from phonovar.identification import details
from phonovar.identification.model_file import load_training
from phonovar.identification.results import load_results

results = list(load_results(snakemake.input.segments, snakemake.input.trained, settings))
accounts = [{model: load_training(path) for model, path in r.paths.items()} for r in results]
tables = {
    "decisions": map(details.decision_table, results),
    "confusions": map(details.confusion_table, results),
    "phones": map(details.phone_table, results),
    "training": map(details.training_table, results, accounts),
}
for name, parts in tables.items():
    write_csv(snakemake.output[name], pd.concat(parts), **settings["table"])
