"""Stop the run if a corpus has a problem."""

import sys

from phonovar.corpus.check import Check
from phonovar.corpus.check_text import problems

sys.stderr = open(snakemake.log[0], "w")

if found := problems(Check.load(snakemake.input[0]).after(snakemake.params.problems)):
    sys.exit(f"Error: {found}")
