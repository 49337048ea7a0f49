"""Stop the run if a corpus has a problem."""

import sys

from phonovar.corpus.check import Check
from phonovar.corpus.check_text import problems
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

if found := problems(Check.load(snakemake.input[0]).after(snakemake.params.problems)):
    sys.exit(f"Error: {found}")
