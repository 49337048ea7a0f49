"""Write what a study's results were made from."""

from phonovar.corpus.check import Check
from phonovar.formats.files import write_json
from phonovar.pipeline.job import start_job
from phonovar.pipeline.provenance import code_version, versions
from phonovar.settings import WORKFLOW

start_job(snakemake.log[0])

check = Check.load(snakemake.input.summary)
record = {
    "settings": snakemake.params.settings,
    "analysis_rate": check.rate,
    "input_digest": check.digest,
    "code": code_version(WORKFLOW),
    "packages": versions(),
}
write_json(snakemake.output[0], record, indent=2)
