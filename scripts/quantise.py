"""Identify the variance study's speakers by VQ, with three distances."""

import pandas as pd
from harness import settings, snakemake

from phonovar.formats.arrays import load, load_array, save
from phonovar.formats.tables import write_csv
from phonovar.intervals import interval
from phonovar.segments import Segments
from phonovar.variance.quantisation import DISTANCES, UNITS, identification_draws

speakers = [(load(path, Segments), load_array(path, "word")) for path in snakemake.input.cepstra]
size, resamples = settings["codewords"], settings["resamples"]
draws, count = identification_draws(speakers, size, resamples, settings["seed"])
save(snakemake.output.draws, draws=draws)

table = pd.MultiIndex.from_product([UNITS, DISTANCES], names=["unit", "distance"]).to_frame()
score, low, high = interval(draws.reshape(len(draws), -1))
table = table.assign(score=score, low=low, high=high.clip(max=1), speakers=count)
table["speakers_left_out"] = len(speakers) - count
write_csv(snakemake.output.table, table.round(6), **settings["table"])
