"""Download a public corpus. Its progress goes to the terminal."""

import sys
from pathlib import Path

from phonovar.corpus.public import PublicCorpus
from phonovar.errors import InputError

source = snakemake.params.source
try:
    PublicCorpus.load(source["corpus"]).fetch(Path(snakemake.output[0]).parent, source["addresses"])
except InputError as error:
    Path(snakemake.log[0]).write_text(f"Error: {error}\n", encoding="utf-8")
    sys.exit(1)
