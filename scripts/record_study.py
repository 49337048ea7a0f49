"""Write what a study's results were made from."""

from harness import settings, snakemake

from phonovar.formats.files import read_json, write_json
from phonovar.provenance import versions

survey = read_json(snakemake.input.survey)
record = {
    "settings": settings["settings"],
    "analysis_rate": survey["rate"],
    "input_digest": survey["digest"],
    "code": settings["version"],
    "packages": versions(),
}
write_json(snakemake.output[0], record, indent=2)
