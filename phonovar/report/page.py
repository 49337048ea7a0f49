"""Putting a run's tables and figures on one self-contained page. The layout is in page.html."""

import base64
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, StrictUndefined

from phonovar.corpus.check import Check
from phonovar.formats.files import read_json
from phonovar.formats.tables import read_csv
from phonovar.report import views


def render(
    results: Mapping[str, Path],
    resources: Mapping[str, Path],
    sources: dict[str, str],
    settings: dict[str, Any],
) -> str:
    """`results` go by their paths in the run's folder, and `resources` by their files' names.

    `sources` names the corpus of each study that ran.
    """

    def table(name: str) -> pd.DataFrame:
        return read_csv(results[f"{name}.csv"])

    def image(name: str) -> str:
        data = base64.b64encode(results[f"{name}.png"].read_bytes())
        return f"data:image/png;base64,{data.decode()}"

    studies = [study for study in ("variance", "identification") if study in sources]
    claims = table("claims").fillna("")
    captions = [path for path in resources.values() if path.suffix == ".rst"]
    context: dict[str, Any] = {
        "name": settings["name"],
        "sources": sources,
        "studies": studies,
        "synthetic": settings[studies[0]]["corpus"] == "demo",
        "claims": claims.to_dict("records"),
        "verdicts": Counter(claims.verdict),
        "checks": {role: Check.load(results[f"work/{role}/summary.json"]) for role in sources},
        "records": {study: read_json(results[f"{study}/provenance.json"]) for study in studies},
        "settings": yaml.safe_dump(settings, allow_unicode=True),
        "captions": {path.stem: path.read_text(encoding="utf-8") for path in captions},
        "paper": {study: read_csv(resources[f"paper-{study}.csv"]) for study in studies},
    }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.render(context, table=table, image=image, views=views)
