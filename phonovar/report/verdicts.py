"""The papers' claims, each with its verdict and a link to its evidence."""

from collections import Counter
from collections.abc import Container
from typing import Any

import pandas as pd

from phonovar.papers.rules import FAILS, HOLDS, OPEN, UNTESTABLE
from phonovar.report import identification, variance
from phonovar.report.blocks import Section, Table, Text, counted
from phonovar.report.grids import Cell, Column, Grid
from phonovar.report.run import Run

PAPERS = {
    "variance": "Yang, Millar and Macleod: On the separation of speech signal variances from two "
    "sources",
    "identification": "Satriawan and Millar: Broad phonetic class based speaker modelling",
}
# The place on the page for each file that claims.csv gives as evidence.
PLACES = {
    "variance/table1.csv": "table1",
    "variance/table2.csv": "table2",
    "variance/cells.csv": "repetition",
    "variance/coefficients.csv": "variance/figure2",
    "variance/intervals.csv": "starts",
    "variance/vq.csv": "vq",
    "identification/anova.csv": "anova",
    "identification/best.csv": "best",
    **{f"identification/means/{d}.csv": f"scores-{d}" for d in identification.SEGMENTS},
}
COLUMNS = [
    Column("claim", "Claim"),
    Column("verdict", "Verdict"),
    Column("found", "Found (95% interval)"),
    Column("paper", "The paper"),
]


def section(run: Run, places: Container[str]) -> Section | None:
    """`places` are the keys of the page's other tables and figures."""
    claims = run.table("claims").fillna("")
    if claims.empty:
        return None
    untestable = claims.note.str.startswith(UNTESTABLE)
    section = Section("verdicts", "The papers' claims", [Text(run.caption("claims"))])
    for study in run.studies:
        own = claims.study == study
        tested = claims[own & ~untestable].drop(columns="corpus", errors="ignore")
        grid = Grid(COLUMNS, [_row(row, places) for row in tested.to_dict("records")])
        section.blocks += [
            Text(PAPERS[study], "heading"),
            Table(f"claims-{study}", "Verdicts", "", [grid], tested, False)
            if len(tested)
            else None,
            _untestable(claims[own & untestable]),
        ]
        if run.public:
            section.blocks += (variance if study == "variance" else identification).printed(run)
    verdicts = Counter(claims.verdict[~untestable])
    tally = (
        f"Of the papers' {len(claims)} claims, this speech supports {verdicts[HOLDS]}, contradicts "
        f"{verdicts[FAILS]} and leaves {verdicts[OPEN]} open."
        + f" It cannot test the other {untestable.sum()}."
        * bool(untestable.any())
    )
    section.blocks.insert(0, Text(tally))
    section.findings += [tally] if run.public else []
    return section


def _row(claim: dict[Any, Any], places: Container[str]) -> list[Cell]:
    place = PLACES.get(claim.get("evidence", ""), "")
    return [
        Cell(claim["claim"], link=f"#{place if place in places else claim['study']}"),
        Cell(claim["verdict"], badge=True),
        Cell(claim["found"], small=claim["note"]),
        Cell(claim["paper"]),
    ]


def _untestable(claims: pd.DataFrame) -> Text | None:
    if claims.empty:
        return None
    reason = claims.note.mode()[0].removeprefix(UNTESTABLE)
    return Text(
        f"{counted(len(claims), 'claim')} cannot be tested in this run. The commonest reason: "
        f"{reason} claims.csv has each one's."
    )
