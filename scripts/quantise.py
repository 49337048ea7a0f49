"""Identify the variance study's speakers by VQ, with three distances."""

from harness import settings, snakemake

from phonovar.features.token_file import load_words
from phonovar.formats.arrays import save
from phonovar.formats.tables import write_csv
from phonovar.variance.quantisation import identification_draws, score_table

speakers = [load_words(path) for path in snakemake.input.cepstra]
size, resamples = settings["codewords"], settings["resamples"]
draws, count = identification_draws(speakers, size, resamples, settings["seed"])
save(snakemake.output.draws, draws=draws)
write_csv(snakemake.output.table, score_table(draws, count, len(speakers)), **settings["table"])
