"""Unpack the shipped table of VCC2016's phones into ordinary label files."""

from harness import snakemake

from phonovar.corpus.public import label_path, shipped_labels
from phonovar.formats.labels import write_labels

for speaker, sentence, phones in shipped_labels(snakemake.input[0]):
    write_labels(label_path(snakemake.output[0], speaker, sentence), phones)
