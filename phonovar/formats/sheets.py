"""Tables that users keep in spreadsheets: manifests, speaker tables and transcripts."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import INVISIBLE, Lines, read_lines, read_text, split_row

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


# Tables of transcripts

# Headings, the most telling first.
ID_COLUMNS = """sentence_id id utterance_id utt_id sentence utterance utt file filename file_name
audio path recording name""".split()
TEXT_COLUMNS = "transcript transcription text sentence prompt words utterance".split()
HEADINGS = "head its columns id and text"
AUDIO = re.compile(r".*[/\\]|\.(wav|flac|mp3|ogg|opus|sph|aiff?|m4a)$", re.IGNORECASE)
FESTIVAL = re.compile(r'\s*\(\s*(\S+)\s+"(.*)"\s*\)\s*')
GAP = re.compile(f" *([{DELIMITERS}])| ")
# A delimiter, unlike punctuation, has no space after it and does not mark thousands.
FURTHER_CELL = r"{0}(?!\s|$|(?<=\d,)\d{{3}}\b)"


def read_transcripts(path: AnyPath) -> dict[str, str]:
    """The text of each sentence id, from rows of id and text, or from columns that are named."""
    lines = read_lines(path)
    columns = _named_columns(path, lines)
    texts: dict[str, str] = {}
    for n, name, text in _headed(path, lines, *columns) if columns else _bare(path, lines):
        sentence = AUDIO.sub("", name)
        if text and texts.setdefault(sentence, text) != text:
            raise InputError(f"{path}, line {n}: a second, different text for {sentence}")
    return texts


def is_transcript_table(path: AnyPath, ids: Collection[str]) -> bool:
    """Whether a file holds rows of id and text for any of these ids, and not just one text."""
    lines = read_lines(path)
    if _named_columns(path, lines):
        return True
    starts = [re.findall(r'^[\s("]*([^\s",;|]*)"?(.?)', line)[0] for _, line in lines]
    found = [(name, gap) for name, gap in starts if AUDIO.sub("", name) in ids]
    # A text may well start with the word that its file is named after, or with TIMIT's 0.
    return len(found) > 1 or any(
        gap == "\t" or (name != "0" and not name.isalpha()) for name, gap in found
    )


def _named_columns(path: AnyPath, lines: Lines) -> tuple[str, str] | None:
    for n, line in lines[:TITLE_ROWS]:
        names = [heading(cell) for cell in re.split(f"[{DELIMITERS}]", line)]
        text = next((name for name in TEXT_COLUMNS if name in names), None)
        if text and (key := next((k for k in ID_COLUMNS if k in names and k != text), None)):
            return key, text
        words = line.lower().split()
        if n == 1 and len(words) == 3 and words[0] in ID_COLUMNS and words[1] in TEXT_COLUMNS:
            raise InputError(f"{path}: spaces cannot tell its text from {words[2]}; use tabs")
    return None


def _headed(path: AnyPath, lines: Lines, key: str, text: str) -> Iterator[tuple[int, str, str]]:
    sheet, raw = Sheet(path, [key, text]), dict(lines)
    gap = f"{sheet.delimiter} "
    is_tight = sheet.delimiter in ",;" and gap not in sheet.header_line
    for n, row in sheet:
        # Its own punctuation would end the text early, and put the rest in the next column.
        if is_tight and row[text] and f"{row[text]}{gap}" in raw[n]:
            raise InputError(f"{path}, line {n}: a text that holds {gap[0]!r} needs quotes")
        yield n, row[key], row[text]


def _bare(path: AnyPath, lines: Lines) -> Iterator[tuple[int, str, str]]:
    """Rows with no header. What most often follows the id is the delimiter."""
    if all(matches := [FESTIVAL.fullmatch(line) for _, line in lines]):
        yield from ((n, m[1], m[2]) for (n, _), m in zip(lines, matches, strict=True) if m)
        return
    lines = [(n, line) for n, line in lines if not line.startswith("# ")]
    gaps = Counter(gap[1] or " " for _, line in lines if (gap := GAP.search(line.strip())))
    tabs = sum("\t" in line.strip() for _, line in lines) > len(lines) / 2
    delimiter = "\t" if tabs else max(f" {DELIMITERS}", key=gaps.__getitem__)
    rows = {n: _cells(path, n, line.strip(), delimiter) for n, line in lines}
    words: Counter[int] = Counter()
    for cells in rows.values():
        words.update({i: len(cell.split()) for i, cell in enumerate(cells) if i})
    # Under a heading such as `Checked`, a word in each row is no transcript.
    if rows and heading(rows[min(rows)][0]) in ID_COLUMNS and words[1] <= len(rows):
        raise InputError(f"{path}: no column of text was found; {HEADINGS}")
    if any(count and count >= words[1] for i, count in words.items() if i > 1):
        raise InputError(f"{path}: more than one column could be the text; {HEADINGS}")
    yield from ((n, cells[0], "".join(cells[1:2])) for n, cells in rows.items())


def _cells(path: AnyPath, n: int, line: str, delimiter: str) -> list[str]:
    if delimiter == " " or delimiter not in line:
        name, *text = line.split(None, 1)
        return [name, *"".join(text).split("\t")]
    name, _, rest = line.partition(delimiter)
    if delimiter in "\t|" or re.match(rf'\s*"([^"]|"")*"\s*({delimiter}|$)', rest):
        return split_row(line, delimiter)
    rest = rest.rstrip(f"{delimiter} ")
    if rest.startswith(" ") and delimiter in rest:
        raise InputError(
            f"{path}, line {n}: {delimiter!r} could be punctuation or start a further column; "
            "put the text in quotes, or use tabs"
        )
    cells = re.split(FURTHER_CELL.format(delimiter), rest)
    return [name.strip(' "'), *(cell.strip() for cell in cells)]
