"""Identify the variance study's speakers by VQ, with three distances."""

from phonovar.formats.arrays import load, save
from phonovar.formats.tables import write_csv
from phonovar.pipeline.job import start_job
from phonovar.variance.quantisation import identification_draws, score_table
from phonovar.variance.token_file import Cepstra

start_job(snakemake.log[0])

params, cepstra = snakemake.params, [load(path, Cepstra) for path in snakemake.input.cepstra]
speakers = [(own.tokens, own.word) for own in cepstra]
draws, count = identification_draws(speakers, params.codewords, **params.statistics)
save(snakemake.output.draws, draws=draws)
write_csv(snakemake.output.table, score_table(draws, count, len(speakers)), params.remark)
