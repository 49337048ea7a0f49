"""Tables that users keep in spreadsheets: manifests, speaker tables and transcripts."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import INVISIBLE, read_text, split_row

DELIMITERS = "\t;,|"
TITLE_ROWS = 50
# What a spreadsheet would run as a formula, after any apostrophes that guard it.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
# `Speaker ID` and `audio_file` stand for speaker and audio, in a table that lacks those.
SUFFIX = re.compile(r"_?(id|no|nr|number|file|path|filename|filepath)$")

Row = dict[str, str]


def guard(text: str) -> str:
    """Text that a spreadsheet will show and not run. A plain number stays a number."""
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def heading(name: str) -> str:
    """A column's name whatever its case and punctuation: `Left out` is `left_out`."""
    return "_".join(re.findall(r"[^\W_]+", name.lower()))


class Sheet:
    """The rows under the first row that names the required columns.

    Known columns go by the names given here, and others by their own, in lower case.
    """

    def __init__(
        self, path: AnyPath, required: Sequence[str], optional: Sequence[str] = ()
    ) -> None:
        self.path, self._known = path, [*required, *optional]
        self._lines = read_text(path).translate(INVISIBLE).split("\n")
        # The header decides the delimiter: csv.Sniffer fails on `sep=;` and on rows of remarks.
        candidates = [
            (top, delimiter, self._names(split_row(line, delimiter)))
            for top, line in enumerate(self._lines[:TITLE_ROWS])
            for delimiter in DELIMITERS
        ]
        # A title may be a column's name too, but it stands alone in its row.
        self._top, self.delimiter, self._header = max(
            candidates, key=lambda c: (len(set(required) & set(c[2])), any(c[2][1:]))
        )
        self.header_line = self._lines[self._top]
        self.columns = [name for name in self._header if name]
        if missing := [name for name in required if name not in self.columns]:
            raise InputError(
                f"{path}: no column named {', '.join(missing)}; it needs {', '.join(required)}"
            )
        if twice := sorted(name for name, count in Counter(self.columns).items() if count > 1):
            raise InputError(f"{path}, line {self._top + 1}: two columns named {', '.join(twice)}")

    def __iter__(self) -> Iterator[tuple[int, Row]]:
        """Each row's line number and cells."""
        header = self._header
        repeated = [cell.lower() for cell in split_row(self.header_line, self.delimiter)]
        for line, cells in self._cells():
            if not any(cells) or [cell.lower() for cell in cells] == repeated:
                continue
            if any(cells[len(header) :]):
                raise InputError(
                    f"{self.path}, line {line}: {len(cells)} cells under {len(header)} column "
                    f"names; a cell that holds {self.delimiter!r} needs quotes"
                )
            cells += [""] * (len(header) - len(cells))
            yield line, {k: unguard(v) for k, v in zip(header, cells, strict=False) if k}

    def _names(self, cells: list[str]) -> list[str]:
        known = {heading(name): name for name in self._known}
        plain = [heading(cell) for cell in cells]
        spare = {key: name for key, name in known.items() if key not in plain}
        return [
            known.get(key) or spare.get(SUFFIX.sub("", key)) or cell.lower()
            for key, cell in zip(plain, cells, strict=True)
        ]

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        first = self._top + 1
        lines = self._lines[first:]
        if self.delimiter in "\t|":
            yield from enumerate((split_row(line, self.delimiter) for line in lines), first + 1)
            return
        text = io.StringIO("\n".join(line.rstrip() for line in lines))
        reader = csv.reader(text, delimiter=self.delimiter, strict=True, skipinitialspace=True)
        line = first + 1
        try:
            for cells in reader:
                yield line, [cell.strip() for cell in cells]
                line = first + reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"{self.path}, line {line}: a stray or unclosed quote") from error


def read_sheet(path: AnyPath, required: Sequence[str]) -> list[tuple[int, Row]]:
    return list(Sheet(path, required))
