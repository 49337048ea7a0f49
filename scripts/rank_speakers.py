"""Rank the enrolled speakers for each recording of unknown speaker."""

import sys

import pandas as pd
from harness import settings, snakemake

from phonovar.corpus.recordings import Finding
from phonovar.corpus.survey import survey_unknown
from phonovar.corpus.survey_text import in_full, left_out, problems
from phonovar.enhanced.ranking import CAUTION, COLUMNS, rank
from phonovar.enhanced.speech import load_recordings
from phonovar.enhanced.system import System
from phonovar.errors import InputError
from phonovar.formats.files import read_json, read_merged, write_text
from phonovar.formats.tables import write_csv

given = snakemake.input
read = read_json(given.reading)
findings = [Finding(*row) for row in settings["findings"] + read["findings"]]
enrolled = {file["digest"]: file["audio"] for file in read_merged(given.enrolled)["files"]}
survey = survey_unknown(read["files"], findings, settings["rate"], settings["phone_set"])
if found := problems("unknown", survey):
    raise InputError(found)
write_text(snakemake.output.text, f"{in_full('unknown', survey)}\n{CAUTION}\n")
print(left_out("unknown", survey), CAUTION, sep="\n", file=sys.stderr)

system, rows = System.load(given.system), []
speeches = load_recordings(given.segments, settings["classes"], len(read["files"]))
for file, speech in zip(read["files"], speeches, strict=True):
    twin = enrolled.get(file["digest"])
    note = (f"The same audio as the enrolled {twin}. " if twin else "") + CAUTION
    ranked = rank(system, speech) if len(speech.bpc) else [{"note": "no phone to judge by"}]
    rows += [{"recording": file["audio"], "note": note, **row} for row in ranked]
table = pd.DataFrame(rows, columns=["recording", *COLUMNS, "note"], dtype=object)
write_csv(snakemake.output.ranking, table, speakers=settings["speakers"])
