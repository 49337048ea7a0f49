"""Putting a run's tables and figures on one self-contained page. The layout is in page.html."""

import base64
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined

from phonovar.formats.files import read_json
from phonovar.formats.tables import read_csv
from phonovar.report import views


def render(
    results: Path, sources: dict[str, str], synthetic: bool, resources: Path, captions: Path
) -> str:
    """`sources` names the corpus of each study that ran."""

    def table(name: str) -> pd.DataFrame:
        return read_csv(results / f"{name}.csv")

    def image(name: str) -> str:
        data = base64.b64encode((results / f"{name}.png").read_bytes())
        return f"data:image/png;base64,{data.decode()}"

    studies = [study for study in ("variance", "identification") if study in sources]
    roles = dict.fromkeys([*studies, *sources])
    claims = table("claims").fillna("")
    context: dict[str, Any] = {
        "name": results.name,
        "sources": sources,
        "studies": studies,
        "synthetic": synthetic,
        "claims": claims.to_dict("records"),
        "verdicts": Counter(claims.verdict),
        "surveys": {s: read_json(results / "work" / s / "survey.json") for s in roles},
        "records": {s: read_json(results / s / "provenance.json") for s in studies},
        "settings": (results / "config.yaml").read_text(encoding="utf-8"),
        "captions": {
            path.stem: path.read_text(encoding="utf-8") for path in captions.glob("*.rst")
        },
        "paper": {s: read_csv(resources / f"paper-{s}.csv") for s in studies},
    }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.render(context, table=table, image=image, views=views)
