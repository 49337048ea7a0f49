"""The enhanced system's spectra of one speaker's phone segments."""

from harness import settings, snakemake

from phonovar.features.extraction import extract
from phonovar.features.spectrum import fine_spectra

extract(settings["given"], snakemake.input[0], fine_spectra, *snakemake.output)
