"""What a section is made of: tables, figures and sentences. All text here is plain text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from phonovar.report.grids import Cell, Column, Grid

BOUNDS = ("low", "high")
SPEAKER, WORD, SESSION = (Column(name, name.title()) for name in ("speaker", "word", "session"))
NOTE = Column("note", "Note")


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    caption: str
    parts: list[Grid]
    data: pd.DataFrame  # what is saved: the same rows, unrounded
    folds: bool = True  # on screen, if it is long
    kind = "table"


@dataclass(frozen=True)
class Figure:
    key: str  # its path in the results, without a suffix
    title: str
    caption: str
    kind = "figure"


class Text(NamedTuple):
    text: str
    kind: str = "text"  # or warning, or heading


@dataclass
class Section:
    """`findings` and `limits` go to the top of the page."""

    key: str
    title: str
    blocks: list[Any] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)


def listing(
    key: str, title: str, caption: str, table: pd.DataFrame, columns: Iterable[Column]
) -> Table | None:
    """A row for each of the table's, in those columns that it has and that are not blank."""
    shown = [c for c in columns if c.name in table and _is_filled(table[c.name])]
    if not shown:
        return None
    return Table(key, title, caption, [Grid.of(table, shown)], _saved(table, shown))


def matrix(
    key: str, title: str, caption: str, table: pd.DataFrame, *columns: Column, mark: str = ""
) -> Table | None:
    """The last column's values, across the last but one and down the others.

    `mark` names a column of signs that follow the numbers.
    """
    *down, across, value = [c for c in columns[:-1] if c.name in table] + [columns[-1]]
    if value.name not in table or not _is_filled(table[value.name]):
        return None
    rows: dict[tuple[Cell, ...], dict[str, Cell]] = {}
    for row in table.to_dict("records"):
        cell = value.cell(row)
        own = rows.setdefault(tuple(column.cell(row) for column in down), {})
        own[across.cell(row).text] = cell._replace(text=cell.text + row.get(mark, ""))
    names = list(dict.fromkeys(name for own in rows.values() for name in own))
    whole = Grid(
        [*down, *(value._replace(title=name) for name in names)],
        [[*labels, *(own.get(n, Cell("")) for n in names)] for labels, own in rows.items()],
    )
    return Table(key, title, caption, whole.split(len(down)), _saved(table, [*down, across, value]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _is_filled(values: pd.Series) -> bool:
    return bool((values.notna() & values.ne("")).any())


def _saved(table: pd.DataFrame, columns: list[Column]) -> pd.DataFrame:
    # The `sessions` of a score go wherever the score goes.
    names = [*(name for c in columns for name in (c.name, *c.bounds)), "sessions"]
    return table[[name for name in dict.fromkeys(names) if name in table]]
