"""Write the settings that were used."""

import yaml
from harness import settings, snakemake

from phonovar.formats.files import write_text

write_text(snakemake.output[0], yaml.safe_dump(settings["settings"], allow_unicode=True))
