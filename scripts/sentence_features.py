"""Mel cepstra of one speaker's phone segments."""

from harness import settings, snakemake

from phonovar.features.extraction import extract
from phonovar.features.mel import mel_cepstra

extract(settings["given"], snakemake.input[0], mel_cepstra, *snakemake.output)
