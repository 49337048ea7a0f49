"""Write the settings that were used."""

import yaml

from phonovar.formats.files import write_text
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

write_text(snakemake.output[0], yaml.safe_dump(snakemake.params.settings, allow_unicode=True))
