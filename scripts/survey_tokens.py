"""Check the variance corpus, and list its tokens."""

import os

import pandas as pd
from harness import settings, snakemake

from phonovar.corpus.recordings import Finding
from phonovar.corpus.survey import survey_tokens
from phonovar.corpus.survey_text import in_full
from phonovar.formats.files import read_merged, write_json, write_text
from phonovar.formats.tables import write_csv

read = read_merged(snakemake.input)
findings = [Finding(*row) for row in settings["findings"] + read["findings"]]
survey = survey_tokens(read["files"], read["tokens"], findings, settings["rate"])
write_json(snakemake.output.survey, survey)
write_text(snakemake.output.text, in_full("variance", survey))

# Whole paths, so that a corrected copy works as a manifest wherever it is kept.
rows = [token | {"audio": os.path.abspath(token["audio"])} for token in read["tokens"]]
write_csv(snakemake.output.tokens, pd.DataFrame(rows, dtype=object), **settings["table"])
