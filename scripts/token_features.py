"""LPC cepstra of one speaker's tokens."""

from harness import settings, snakemake

from phonovar.corpus.recordings import Recording
from phonovar.features.token_file import save_tokens
from phonovar.features.tokens import analyse_tokens
from phonovar.formats.files import write_json

given = settings["given"]
tokens, reading = analyse_tokens([Recording(*row) for row in given["recordings"]], given)
save_tokens(snakemake.output.cepstra, tokens, given["order"])
write_json(snakemake.output.reading, vars(reading) | {"tokens": [token.row() for token in tokens]})
