"""Write the report."""

from pathlib import Path

import yaml

from phonovar.formats.files import write_text
from phonovar.pipeline.folders import local_folders
from phonovar.pipeline.job import start_job
from phonovar.report.page import render
from phonovar.report.run import Run

start_job(snakemake.log[0])

page = Path(snakemake.output[0])
paths = map(Path, [*snakemake.input.results, *snakemake.input.get("takes", [])])
results = {str(path.relative_to(page.parent)): path for path in paths}
resources = {Path(path).name: Path(path) for path in snakemake.input.resources}
folders = local_folders(yaml.safe_load(results["config.yaml"].read_bytes()))
write_text(page, render(Run(results, resources, snakemake.params.settings, folders)))
