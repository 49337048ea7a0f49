"""Putting a run on one self-contained page. The layout is in page.html, page.css and page.js."""

from pathlib import Path

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from phonovar.corpus.demo.design import REMARK
from phonovar.formats.files import read_json
from phonovar.formats.tables import csv_text
from phonovar.report import (
    consistency,
    contrasts,
    corpora,
    identification,
    media,
    questioned,
    takes,
    variance,
    verdicts,
    verification,
)
from phonovar.report.blocks import Section, Table, counted
from phonovar.report.grids import LONGEST_WORD
from phonovar.report.run import Run

# In the order of the page: the reader's own questions first.
SECTIONS = [
    questioned,
    consistency,
    contrasts,
    takes,
    variance,
    identification,
    verification,
    corpora,
]


def render(run: Run) -> str:
    sections = [section for module in SECTIONS if (section := module.section(run))]
    places = {getattr(block, "key", "") for section in sections for block in section.blocks}
    claims: list[Section] = [s for s in [verdicts.section(run, places)] if s]

    def pdf(name: str) -> str:
        return media.address(run.results[f"{name}.pdf"].read_bytes(), "application/pdf")

    def saved(table: Table) -> str:
        text = csv_text(table.data, REMARK if run.synthetic else "")
        return media.address(text.encode(errors="backslashreplace"), "text/csv;charset=utf-8")

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    records = [path for name, path in run.results.items() if name.endswith("provenance.json")]
    return environment.get_template("page.html").render(
        run=run,
        overview=corpora.overview(run),
        sections=[*claims, *sections] if run.public else sections,
        last=[] if run.public else claims,
        records={path.parent.name: read_json(path) for path in records},
        settings=yaml.safe_dump(run.settings, allow_unicode=True, default_flow_style=None),
        corpus_names=corpora.PUBLIC,
        longest_word=LONGEST_WORD,
        picture=lambda name: media.picture(run.results[f"{name}.png"]),
        counted=counted,
        pdf=pdf,
        saved=saved,
    )
