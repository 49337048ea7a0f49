"""Download a public corpus, unless it is there."""

from pathlib import Path

from harness import settings, snakemake

from phonovar.corpus.download import download
from phonovar.corpus.public import public_corpus

name = snakemake.wildcards.corpus
download(public_corpus(name), settings["addresses"], Path(settings["data_dir"], name))
