"""Rank the phones and classes by how well the enhanced system names the speaker from them."""

from phonovar.evaluation.sounds import sound_ranking
from phonovar.formats.arrays import load_array
from phonovar.formats.tables import write_csv
from phonovar.identification.speech import load_trials
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

tests, params = load_trials(snakemake.input.trials).tests, snakemake.params
table = sound_ranking(tests, load_array(snakemake.input.scores, "credit"), **params.statistics)
write_csv(snakemake.output[0], table.assign(sessions=str(tests.scope)), params.remark)
