"""Check the identification corpus, and list its sets."""

import pandas as pd
from harness import settings, snakemake

from phonovar.corpus.recordings import Finding
from phonovar.corpus.sets import split_sentences
from phonovar.corpus.survey import survey_sentences
from phonovar.corpus.survey_text import in_full
from phonovar.formats.files import read_merged, write_json, write_text
from phonovar.formats.tables import write_csv

read = read_merged(snakemake.input)
files, findings = read["files"], [Finding(*row) for row in settings["findings"] + read["findings"]]
split = split_sentences(files, settings["sentences_per_set"])
survey = survey_sentences(files, split, findings, settings["rate"], settings["phone_set"])
write_json(snakemake.output.survey, survey)
write_text(snakemake.output.text, in_full("identification", survey))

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
write_csv(snakemake.output.sets, table, **settings["table"])
