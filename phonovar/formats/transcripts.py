"""Tables of sentence ids and their text, from spreadsheets, Kaldi, LibriSpeech and Festival."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.sheets import DELIMITERS, TITLE_ROWS, Sheet, heading
from phonovar.formats.text import Lines, read_lines, split_row

# Headings, the most telling first.
ID_COLUMNS = """sentence_id id utterance_id utt_id sentence utterance utt file filename file_name
audio path recording name""".split()
TEXT_COLUMNS = "transcript transcription text sentence prompt words utterance".split()
HEADINGS = "head its columns id and text"
AUDIO = re.compile(r".*[/\\]|\.(wav|flac|mp3|ogg|opus|sph|aiff?|m4a|webm)$", re.IGNORECASE)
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
