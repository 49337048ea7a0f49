"""Print the corpus check."""

from harness import settings, snakemake

from phonovar.corpus.survey_text import describe, problems
from phonovar.errors import InputError
from phonovar.formats.files import read_json

surveys = dict(zip(settings["roles"], map(read_json, snakemake.input.surveys), strict=True))
for role, survey in surveys.items():
    print(f"\n{describe(role, survey, most=5)}")
    print(f"In full: {settings['results']}/{role}/check.txt", flush=True)
for plot in snakemake.input.spans:
    print(f"The vocalic spans: {plot}", flush=True)
if found := [problems(role, survey) for role, survey in surveys.items() if survey["problems"]]:
    raise InputError("\n".join(found))
print("No problems found.")
