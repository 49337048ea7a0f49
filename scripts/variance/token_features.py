"""Check and cut one speaker's tokens, and take their LPC cepstra and their consistency."""

from phonovar.formats.arrays import save
from phonovar.formats.files import write_json
from phonovar.pipeline import stamps
from phonovar.pipeline.job import start_job
from phonovar.variance.consistency.results import speaker_results
from phonovar.variance.token_file import save_tokens
from phonovar.variance.tokens import analyse_tokens

start_job(snakemake.log[0])

params, output = snakemake.params, snakemake.output
stamps.write_memo(output.memo, stamps.source_files(params.recordings), params.stamp)
tokens, reading = analyse_tokens(params.recordings, params.settings)
save_tokens(output.cepstra, tokens, params.settings["order"])
save(output.consistency, **speaker_results(tokens, params.settings["consistency"], reading))
write_json(output.reading, vars(reading) | {"tokens": [token.row() for token in tokens]})
