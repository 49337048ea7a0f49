"""Write the report."""

from pathlib import Path

from harness import settings, snakemake

from phonovar.formats.files import write_text
from phonovar.report.page import render

page = Path(snakemake.output[0])
folders = Path(settings["resources"]), Path(settings["captions"])
write_text(page, render(page.parent, settings["sources"], settings["synthetic"], *folders))
