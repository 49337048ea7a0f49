"""Stop the run if a corpus has a problem, and otherwise say what is left out."""

import sys

from harness import snakemake

from phonovar.corpus.survey_text import left_out, problems
from phonovar.errors import InputError
from phonovar.formats.files import read_json

study, survey = snakemake.wildcards.study, read_json(snakemake.input[0])
if found := problems(study, survey):
    raise InputError(found)
if summary := left_out(study, survey):
    print(f"{summary}. See {study}/check.txt", file=sys.stderr)
