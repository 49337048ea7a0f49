"""Tables that users keep in spreadsheets: manifests, speaker tables and transcripts."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import product

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import read_text, split_row

DELIMITERS = "\t;,"
TITLE_ROWS = 50
TRANSCRIPT_COLUMNS = list(product(["sentence", "id"], ["text", "transcript"]))
# What a spreadsheet would run as a formula, after any apostrophes that guard it.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    """Text that a spreadsheet will show and not run."""
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def read_sheet(path: AnyPath, required: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and cells, under the first row that names the required columns.

    Column names are in lower case.
    """
    lines = read_text(path).split("\n")
    top, delimiter, header = _header(path, lines, required)
    rows = []
    for line, cells in _rows(path, lines, top + 1, delimiter):
        if not any(cells) or [cell.lower() for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} column names; "
                f"a cell that holds {delimiter!r} needs quotes"
            )
        cells += [""] * (len(header) - len(cells))
        rows.append((line, {k: unguard(v) for k, v in zip(header, cells, strict=False) if k}))
    return rows


def read_speaker_table(path: AnyPath) -> dict[str, dict[str, str]]:
    """The other columns, for each speaker."""
    table: dict[str, dict[str, str]] = {}
    for line, row in read_sheet(path, ["speaker"]):
        speaker = row.pop("speaker")
        if speaker and table.setdefault(speaker, row) != row:
            raise InputError(f"{path}, line {line}: a second, different row for {speaker}")
    if not table:
        raise InputError(f"{path}: its speaker column is empty")
    return table


def read_transcripts(path: AnyPath) -> dict[str, str]:
    """The text of each sentence id, from rows of id and text, or from columns that are named."""
    texts: dict[str, str] = {}
    for n, sentence, text in _transcript_rows(path):
        if text and texts.setdefault(sentence, text) != text:
            raise InputError(f"{path}, line {n}: a second, different text for {sentence}")
    return texts


def _transcript_rows(path: AnyPath) -> Iterator[tuple[int, str, str]]:
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    for _, line in lines[:TITLE_ROWS]:
        names = {cell.strip(' "') for cell in re.split(f"[{DELIMITERS}]", line.lower())}
        if columns := next((pair for pair in TRANSCRIPT_COLUMNS if names >= set(pair)), None):
            for n, row in read_sheet(path, columns):
                yield n, row[columns[0]], row[columns[1]]
            return
    # The delimiter is the one that most often follows an id; later ones are punctuation.
    firsts = [match[0] for _, line in lines if (match := re.search(f"[{DELIMITERS}]", line))]
    delimiter = max(DELIMITERS, key=firsts.count)
    spaced = sum(" " in line.split(delimiter)[0].strip() for _, line in lines) > len(lines) / 2
    by_space = spaced and (delimiter != "\t" or not firsts)
    for n, line in lines:
        sentence, *rest = line.split() if by_space else split_row(line, delimiter)
        yield n, sentence, " ".join(rest).strip()


def _header(path: AnyPath, lines: list[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    candidates = [
        (top, delimiter, [cell.lower() for cell in split_row(line, delimiter)])
        for top, line in enumerate(lines[:TITLE_ROWS])
        for delimiter in DELIMITERS
    ]
    # A title may be a column's name too, but it stands alone in its row.
    top, delimiter, header = max(
        candidates, key=lambda c: (len(set(required) & set(c[2])), any(c[2][1:]))
    )
    if missing := [name for name in required if name not in header]:
        raise InputError(
            f"{path}: no column named {', '.join(missing)}; it needs {', '.join(required)}"
        )
    if twice := sorted({name for name in header if name and header.count(name) > 1}):
        raise InputError(f"{path}, line {top + 1}: two columns named {', '.join(twice)}")
    return top, delimiter, header


def _rows(
    path: AnyPath, lines: list[str], first: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "\t":
        yield from enumerate((split_row(line, "\t") for line in lines[first:]), first + 1)
        return
    text = io.StringIO("\n".join(line.rstrip() for line in lines[first:]))
    reader = csv.reader(text, delimiter=delimiter, strict=True, skipinitialspace=True)
    line = first + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: a stray or unclosed quote") from error
