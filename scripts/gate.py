"""Stop the run if a corpus has a problem, and otherwise say what is left out."""

import sys

from harness import settings, snakemake

from phonovar.corpus.survey_text import left_out, problems
from phonovar.errors import InputError
from phonovar.formats.files import read_json

role, survey = snakemake.wildcards.role, read_json(snakemake.input[0])
if found := problems(role, survey):
    raise InputError(found)
if summary := left_out(role, survey):
    print(f"{summary}. See {settings['results']}/{role}/check.txt", file=sys.stderr)
