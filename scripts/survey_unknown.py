"""Check the recordings of unknown speaker."""

from harness import settings, snakemake

from phonovar.corpus.recordings import Finding
from phonovar.corpus.survey import survey_unknown
from phonovar.corpus.survey_text import in_full
from phonovar.formats.files import read_json, write_json, write_text

read = read_json(snakemake.input[0])
findings = [Finding(*row) for row in settings["findings"] + read["findings"]]
survey = survey_unknown(read["files"], findings, settings["rate"], settings["phone_set"])
write_json(snakemake.output.survey, survey)
write_text(snakemake.output.text, in_full("unknown", survey))
