"""Write the report."""

import sys
from pathlib import Path

from phonovar.formats.files import write_text
from phonovar.report.page import render

sys.stderr = open(snakemake.log[0], "w")

page, params = Path(snakemake.output[0]), snakemake.params
results = {str(Path(path).relative_to(page.parent)): Path(path) for path in snakemake.input.results}
resources = {Path(path).name: Path(path) for path in snakemake.input.resources}
write_text(page, render(results, resources, params.sources, params.settings))
