"""The set of each recording."""

import pandas as pd
from harness import settings, snakemake

from phonovar.corpus.sets import split_sentences
from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv

files = read_merged(snakemake.input)["files"]
split = split_sentences(files, settings["sentences_per_set"])
why = {finding.where: finding.what for finding in split.findings}
rows = [
    [
        file["audio"],
        file["speaker"],
        file["text"],
        number or "",
        "" if number else why[file["audio"]],
    ]
    for file, number in zip(files, split.sets, strict=True)
]
table = pd.DataFrame(rows, columns=["audio", "speaker", "sentence", "set", "left_out"])
write_csv(snakemake.output[0], table, **settings["table"])
