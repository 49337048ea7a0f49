"""Score, reliability and coverage of every class and type, for one duration class."""

from harness import settings, snakemake

from phonovar.formats.files import write_json
from phonovar.identification.results import load_results
from phonovar.identification.scores import score_rows

rows = [
    {"bpc": result.bpc, "model": model, **row}
    for result in load_results(snakemake.input.segments, snakemake.input.trained, settings)
    for model, decisions in result.decisions.items()
    for row in score_rows(result.tests, result.durations, snakemake.wildcards.duration, decisions)
]
write_json(snakemake.output[0], rows)
