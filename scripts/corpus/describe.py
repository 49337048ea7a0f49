"""Write a corpus's check in full, and say what is left out."""

from phonovar.corpus.check import Check
from phonovar.corpus.check_text import in_full, left_out
from phonovar.formats.files import write_text
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

check = Check.load(snakemake.input[0]).after(snakemake.params.findings)
check.save(snakemake.output.summary)
write_text(snakemake.output.text, in_full(check))
if summary := left_out(check):
    print(f"{summary}. See {snakemake.output.text}")
