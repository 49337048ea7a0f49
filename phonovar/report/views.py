"""Result tables as the report prints them: rows of text, the first being the header."""

from typing import Any

import pandas as pd

from phonovar.names import cell_keys
from phonovar.segments import CLASSES
from phonovar.variance.tables import paper_table

MOST_RANKS = 5

Rows = list[list[str]]


def states(cells: pd.DataFrame) -> Rows:
    return paper_table(cells, "states")[1]


def shares(cells: pd.DataFrame, intervals: pd.DataFrame) -> Rows:
    rows = paper_table(cells, "repetition_percent")[1]
    keys = cell_keys(cells)
    bounds = cells[keys].merge(intervals, "left", on=keys).itertuples()
    for row in rows[1:]:
        for i in range(len(keys) - 1, len(row)):
            row[i] += _bounds(next(bounds), 1)
    return rows


def printed(paper: pd.DataFrame, column: str) -> Rows:
    return paper_table(paper.assign(stop_reason="hotelling"), column)[1]


def trust(intervals: pd.DataFrame) -> Rows:
    columns = {
        "repetition_percent": "Share on training tokens",
        "held_out_percent": "Share on held-out tokens",
        "between_sessions_percent": "Repetition variance between sessions",
        "between_shuffled_percent": "The same with sessions shuffled",
    }
    rows = [["Per cent", "cells", "least", "median", "most"]]
    for column, name in columns.items():
        if len(values := intervals[column].dropna()):
            rows.append(
                [name, str(len(values)), *(_number(v, 1) for v in values.quantile([0, 0.5, 1]))]
            )
    return rows


def vq(table: pd.DataFrame) -> Rows:
    rows = [["distance", *(f"score on one {unit}" for unit in table.unit.unique())]]
    for distance, own in table.groupby("distance", sort=False):
        rows.append([str(distance), *(_number(r.score) + _bounds(r) for r in own.itertuples())])
    return rows


def best(table: pd.DataFrame, paper: pd.DataFrame) -> Rows:
    rows = [
        [
            "class",
            "duration",
            "seconds",
            "type",
            "score",
            "reliability",
            "best that the paper prints",
        ]
    ]
    paper = paper.assign(value=paper.score.astype(str).str.lstrip(">").astype(float))
    row: Any
    for row in table.itertuples():
        same = paper[(paper.bpc == row.bpc) & (paper.duration == row.duration)].nlargest(1, "value")
        lower, upper = _number(row.from_seconds), _number(row.to_seconds)
        seconds = {"SHORT": f"under {upper}", "MED": f"{lower} to {upper}", "LONG": f"over {lower}"}
        model = row.model if isinstance(row.model, str) else "too little data"
        rows.append(
            [
                *(
                    CLASSES.get(row.bpc, row.bpc),
                    row.duration,
                    seconds.get(row.duration, ""),
                    model,
                ),
                *(_number(row.score) + _bounds(row), _number(row.reliability)),
                "".join(f"{r.model} {r.score}" for r in same.itertuples()),
            ]
        )
    return rows


def anova(table: pd.DataFrame) -> Rows:
    return [["class", "effect", "F", "df", "p", "ε", "corrected p"]] + [
        [
            *(
                CLASSES.get(row.bpc, row.bpc),
                row.effect,
                _number(row.F, 2),
                f"{row.df1}, {row.df2}",
            ),
            *(_p(row.p), _number(row.epsilon, 2), _p(row.p_corrected)),
        ]
        for row in table.itertuples()
    ]


def comparison(table: pd.DataFrame) -> Rows:
    names = [CLASSES.get(bpc, bpc) for bpc in table.bpc.unique()]
    percent = table.set_index(["system", "bpc"]).select_dtypes("number") * 100
    rows = [["error (%)", *names, "gain (points)"]]
    for system, own in percent.groupby("system", sort=False):
        errors = [_number(row.error, 1) + _bounds(row, 1) for row in own.itertuples()]
        mean = own.iloc[-1]
        gain = _number(mean.gain, 1) + _bounds(
            pd.Series({"low": mean.gain_low, "high": mean.gain_high}), 1
        )
        rows.append([str(system), *errors, gain if len(rows) > 1 else ""])
    return rows


def choices(table: pd.DataFrame) -> Rows:
    rows = [["class", "replication", "single type", "for the class", "SHORT", "MED", "LONG"]]
    for (bpc, replication), own in table.fillna({"model": ""}).groupby(
        ["bpc", "replication"], sort=False
    ):
        single, _, _, per_class, _, _, *by_duration = own.model
        rows.append(
            [CLASSES.get(str(bpc), str(bpc)), str(replication), single, per_class, *by_duration]
        )
    return rows


def ranking(table: pd.DataFrame) -> Rows:
    classes = [name for name in table if name.startswith("share_")]
    rows = [["recording", "speaker", "rank", "posterior", *(c.replace("_", " ") for c in classes)]]
    for row in table[~(table["rank"] > MOST_RANKS)].to_dict("records"):
        posterior = "> 0.999" if row["posterior"] > 0.999 else _p(row["posterior"])
        figures = [_number(row["rank"], 0), posterior, *(_number(row[c], 2) for c in classes)]
        rows.append([row["recording"], row["speaker"] or row["note"], *figures])
    return rows


def _number(value: Any, digits: int = 3) -> str:
    return "" if pd.isna(value) else f"{value:z.{digits}f}".replace("-", "−")


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else _number(value)


def _bounds(row: Any, digits: int = 3) -> str:
    return (
        "" if pd.isna(row.low) else f" [{_number(row.low, digits)},\xa0{_number(row.high, digits)}]"
    )
