"""Check the identification corpus."""

from harness import settings, snakemake

from phonovar.corpus.recordings import Finding
from phonovar.corpus.sets import set_rows, split_sentences
from phonovar.corpus.survey import survey_sentences
from phonovar.corpus.survey_text import in_full
from phonovar.formats.files import read_merged, write_json, write_text

read = read_merged(snakemake.input)
files, findings = read["files"], [Finding(*row) for row in settings["findings"] + read["findings"]]
split = split_sentences(files, settings["sentences_per_set"])
survey = survey_sentences(files, split, findings, settings["rate"], settings["phone_set"])
write_json(snakemake.output.sets, set_rows(files, split))
write_json(snakemake.output.survey, survey)
write_text(snakemake.output.text, in_full("identification", survey))
