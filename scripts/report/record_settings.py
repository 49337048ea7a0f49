"""Write the settings that were used."""

import sys

import yaml

from phonovar.formats.files import write_text

sys.stderr = open(snakemake.log[0], "w")

write_text(snakemake.output[0], yaml.safe_dump(snakemake.params.settings, allow_unicode=True))
