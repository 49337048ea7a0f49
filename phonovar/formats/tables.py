"""Result tables as CSV, Markdown and LaTeX, in which users' names stay text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from phonovar.formats.files import AnyPath, write_text
from phonovar.formats.sheets import guard, unguard

TEXT_COLUMNS = ["speaker", "word", "session", "sentence", "phone", "decided", "recording", "bpc"]
LATEX = {c: rf"\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "†": r"\dag{}",
    "α": r"$\alpha$",
    "\n": " ",
}


def write_csv(
    path: AnyPath,
    table: pd.DataFrame,
    remark: str = "",
    speakers: Mapping[str, Mapping[str, str]] | None = None,
) -> None:
    """Write a table, with the speaker table's columns and a remark on the corpus at its right."""
    write_text(path, csv_text(table, remark, speakers))


def csv_text(
    table: pd.DataFrame, remark: str = "", speakers: Mapping[str, Mapping[str, str]] | None = None
) -> str:
    table = table.copy()
    if speakers and "speaker" in table:
        names = table.iloc[:, list(table).index("speaker")]
        for column in next(iter(speakers.values())):
            values = [speakers.get(name, {}).get(column, "") for name in names]
            table[f"speaker_{column}" if column in table else column] = values
    if remark:
        table.insert(table.shape[1], "corpus", remark, allow_duplicates=True)
    for i in range(table.shape[1]):
        cells = table.iloc[:, i]
        if not pd.api.types.is_numeric_dtype(cells):
            unsafe = {v: guard(v) for v in cells.unique() if isinstance(v, str) and guard(v) != v}
            table.isetitem(i, cells.replace(unsafe))
    header = [guard(str(name)) for name in table]
    return table.to_csv(index=False, header=header, lineterminator="\n")


def read_csv(path: AnyPath, text: Sequence[str] = ()) -> pd.DataFrame:
    """Read one of our tables back: `NA` and `001` are names, and only an empty cell is missing.

    `text` names further columns of names.
    """
    converters: dict[Any, Any] = dict.fromkeys([*TEXT_COLUMNS, "note", *text], unguard)
    table = pd.read_csv(path, keep_default_na=False, na_values=[""], converters=converters)
    for name in converters.keys() & set(table):
        table[name] = table[name].astype("string").fillna("").astype(str)
    return table


def with_interval(value: float, low: float, high: float, digits: int = 3) -> str:
    """A number to print, with its interval if it has one."""
    text = "" if pd.isna(value) else f"{value:.{digits}f}"
    return text if pd.isna(low) else f"{text} ({low:.{digits}f}–{high:.{digits}f})"


def write_markdown(
    path: AnyPath, rows: Sequence[Sequence[str]], caption: str, labels: int = 1
) -> None:
    """The first row is the header, and the first `labels` columns are not numbers."""

    def escape(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", text).replace("\n", " ")

    write_text(path, f"{_laid_out(rows, labels, 'pipe', escape)}\n\n{escape(caption)}\n")


def write_latex(
    path: AnyPath, rows: Sequence[Sequence[str]], caption: str, labels: int = 1
) -> None:
    """A table environment that needs no package; the arguments are as for Markdown."""

    def escape(text: str) -> str:
        return text.translate(str.maketrans(LATEX))

    lines = [r"\begin{table}", r"\centering", rf"\caption{{{escape(caption)}}}"]
    lines += [_laid_out(rows, labels, "latex_raw", escape), r"\end{table}"]
    write_text(path, "\n".join(lines) + "\n")


def _laid_out(
    rows: Sequence[Sequence[str]], labels: int, style: str, escape: Callable[[str], str]
) -> str:
    # We escape: tabulate escapes nothing in Markdown, and both it and pandas leave | [ * in LaTeX.
    from tabulate import tabulate  # most jobs write only CSV

    header, *body = [[escape(cell) for cell in row] for row in rows]
    sides = ["left"] * labels + ["right"] * (len(header) - labels)
    return tabulate(body, header, style, colalign=sides, disable_numparse=True)
