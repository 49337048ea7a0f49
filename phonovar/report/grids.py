"""Values as a table shows them, and the room that they need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import pandas as pd

# The letters that fit across a phone, and across a printed page or a tablet.
PHONE, PAGE = 48, 92
# A word longer than this may be broken anywhere.
LONGEST_WORD = 14


class Cell(NamedTuple):
    text: str
    value: float | None = None  # to sort by, in a column of numbers
    small: str = ""  # a second line: an interval, or a note
    link: str = ""
    badge: bool = False
    take: int | None = None  # that the link shows

    @property
    def width(self) -> int:
        """In letters. A long text wraps, and an interval is in smaller type."""
        return min(max(len(self.text), len(self.small) * 3 // 4), LONGEST_WORD)


class Column(NamedTuple):
    """`style` is a format such as ".1f", "p" for a probability, or nothing for text."""

    name: str
    title: str
    style: str = ""
    bounds: Sequence[str] = ()  # the columns of its interval
    names: Mapping[str, str] = {}  # to show in place of codes

    def cell(self, row: Mapping[Any, Any]) -> Cell:
        value = row[self.name]
        if pd.isna(value):
            return Cell("")
        if not self.style:
            text = ("no", "yes")[value] if isinstance(value, bool) else str(value)
            return Cell(self.names.get(text, text))
        return Cell(number(value, self.style), float(value), self.interval(row))

    def interval(self, row: Mapping[Any, Any]) -> str:
        bounds = [number(row.get(name), self.style).rstrip("%") for name in self.bounds]
        return " to ".join(bounds) if all(bounds) else ""

    def worded(self, row: Mapping[Any, Any], unit: str = "") -> str:
        """For a sentence: the number, and its interval if it has one."""
        bounds = self.interval(row)
        return number(row[self.name], self.style) + unit + (f" ({bounds})" if bounds else "")


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    rows: list[list[Cell]]

    @classmethod
    def of(cls, table: pd.DataFrame, columns: list[Column]) -> "Grid":
        return cls(columns, [[c.cell(row) for c in columns] for row in table.to_dict("records")])

    @cached_property
    def widths(self) -> list[int]:
        """The least room that each column needs, in letters."""
        titles = [Cell(max(column.title.split(" "), key=len)) for column in self.columns]
        columns = zip(titles, *self.rows, strict=True)
        return [max(cell.width for cell in own) + 2 for own in columns]

    @property
    def size(self) -> str:
        """Where it does not fit, the style sheet sets each row as a card."""
        width = sum(self.widths)
        return "widest" if width > PAGE else "wide" if width > PHONE else "narrow"

    def split(self, labels: int) -> list["Grid"]:
        """Even parts that each fit a page, and each start with the first `labels` columns."""
        count, room = len(self.columns) - labels, PAGE - sum(self.widths[:labels])
        most = count if self.size != "widest" else max(room // max(self.widths[labels:]), 1)
        step = ceil(count / ceil(count / most))
        return [
            Grid(
                self.columns[:labels] + self.columns[i : i + step],
                [row[:labels] + row[i : i + step] for row in self.rows],
            )
            for i in range(labels, len(self.columns), step)
        ]


def number(value: Any, style: str) -> str:
    if pd.isna(value):
        return ""
    if style == "p":
        return "<\xa00.001" if value < 0.001 else ">\xa00.999" if value > 0.999 else f"{value:.3f}"
    return f"{value:z{style}}".replace("-", "−")
