"""Result tables as CSV, Markdown and LaTeX, in which users' names stay text."""

import re
from collections.abc import Mapping, Sequence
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
    write_text(path, table.to_csv(index=False, header=header, lineterminator="\n"))


def read_csv(path: AnyPath) -> pd.DataFrame:
    """Read one of our tables back: `NA` and `001` are names, and only an empty cell is missing."""
    converters: dict[Any, Any] = dict.fromkeys([*TEXT_COLUMNS, "note"], unguard)
    table = pd.read_csv(path, keep_default_na=False, na_values=[""], converters=converters)
    return table.fillna({name: "" for name in converters if name in table})


def write_markdown(
    path: AnyPath, rows: Sequence[Sequence[str]], caption: str, labels: int = 1
) -> None:
    """The first row is the header, and the first `labels` columns are not numbers."""

    def escape(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", text).replace("\n", " ")

    header, *body = [[escape(cell) for cell in row] for row in rows]
    rule = [":--"] * labels + ["--:"] * (len(header) - labels)
    lines = [f"| {' | '.join(row)} |" for row in [header, rule, *body]]
    write_text(path, "\n".join([*lines, "", escape(caption), ""]))


def write_latex(
    path: AnyPath, rows: Sequence[Sequence[str]], caption: str, labels: int = 1
) -> None:
    """A table environment that needs no package; the arguments are as for Markdown."""
    escapes = str.maketrans(LATEX)
    header, *body = [" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in rows]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{caption.translate(escapes)}}}",
        rf"\begin{{tabular}}{{{'l' * labels}{'r' * (len(rows[0]) - labels)}}}",
        *[r"\hline", header, r"\hline", *body, r"\hline"],
        r"\end{tabular}",
        r"\end{table}",
    ]
    write_text(path, "\n".join(lines) + "\n")
