"""Print the corpus check."""

import sys

from phonovar.corpus.check import Check
from phonovar.corpus.check_text import describe, problems
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

checks = [Check.load(path) for path in snakemake.input.summaries]
for check, text in zip(checks, snakemake.input.texts, strict=True):
    print(f"\n{describe(check, most=5)}\nIn full: {text}")
for path in snakemake.input.details:
    print(f"See also {path}")
if found := [problems(check) for check in checks if check.problems]:
    sys.exit("Error: " + "\n".join(found))
print("No problems found.")
