"""Rank the enrolled speakers for each recording of unknown speaker."""

import sys

from harness import settings, snakemake

from phonovar.enhanced.ranking import CAUTION, ranking_table
from phonovar.enhanced.speech import load_recordings
from phonovar.enhanced.system import System
from phonovar.formats.files import read_json, read_merged
from phonovar.formats.tables import write_csv

given = snakemake.input
files, enrolled = read_json(given.reading)["files"], read_merged(given.enrolled)["files"]
speeches = load_recordings(given.segments, settings["classes"], len(files))
table = ranking_table(System.load(given.system), files, speeches, enrolled)
write_csv(snakemake.output[0], table, speakers=settings["speakers"])
print(CAUTION, file=sys.stderr)
