"""The speaker table: what users know of their speakers, matched to the corpus's names."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from phonovar.corpus.recordings import NOTE, Finding
from phonovar.corpus.spellings import folded, one_spelling
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.sheets import Row, Sheet
from phonovar.names import natural, some

# A number with spaces for thousands, or a decimal comma; before three digits a comma is in doubt.
NUMBER = re.compile(r"[-+−]?(\d{1,3}(\s\d{3})+|\d+)(\.\d+|,(?!\d{3}$)\d+)?")
PLAIN = str.maketrans(",−", ".-")


def speaker_table(
    path: AnyPath, speakers: Collection[str], columns: Sequence[str]
) -> tuple[dict[str, dict[str, str]], list[Finding]]:
    """Those of `columns` that the table has, for each of `speakers` that has a row."""
    rows, where = _rows(path, columns), str(path)
    names, findings = _matched(where, rows.keys(), speakers)
    table = {speaker: rows[name] for speaker, name in names.items()}
    for column in next(iter(table.values()), {}):
        spelling, found = one_spelling((row[column] for row in table.values()), column, where)
        findings += found
        for row in table.values():
            row[column] = _plain(spelling[row[column]])
    if missing := sorted(set(speakers) - table.keys(), key=natural):
        what = f"speakers with no row in the speaker table: {some(missing, 20)}"
        findings.append(Finding(NOTE, what, where, len(missing)))
    return table, findings


def _rows(path: AnyPath, columns: Sequence[str]) -> dict[str, Row]:
    sheet = Sheet(path, ["speaker"], columns)
    kept = [name for name in columns if name in sheet.columns and name != "speaker"]
    rows: dict[str, Row] = {}
    for line, cells in sheet:
        speaker, row = cells["speaker"], {name: cells[name] for name in kept}
        if speaker and rows.setdefault(speaker, row) != row:
            raise InputError(f"{path}, line {line}: a second, different row for {speaker}")
    if not rows:
        raise InputError(f"{path}: its speaker column is empty")
    return rows


def _matched(
    where: str, names: Collection[str], speakers: Collection[str]
) -> tuple[dict[str, str], list[Finding]]:
    """The table's name for each speaker that it has."""
    rows, alike, unsure = defaultdict(list), defaultdict(list), {}
    for name in names:
        rows[_loose(name)].append(name)
        if name not in speakers and not name.isascii():
            unsure[_outline(name)] = name
    for speaker in sorted(speakers, key=natural):
        alike[_loose(speaker)].append(speaker)
    matched: dict[str, str] = {}
    findings = []
    for key, group in alike.items():
        matched |= {speaker: speaker for speaker in group if speaker in names}
        left = [speaker for speaker in group if speaker not in names]
        # A spreadsheet turns both 01 and 1 into 1, so only a name that is alone can be matched.
        spare = [name for name in rows[key] if name not in group]
        if left and spare and (len(group) > 1 or len(spare) > 1):
            raise InputError(
                f"{where}: cannot tell which of its rows ({some(rows[key])}) is for which speaker "
                f"({some(group)}); spell the names as the corpus does, as text"
            )
        if left and spare:
            matched[left[0]] = spare[0]
            findings.append(Finding(NOTE, f'row "{spare[0]}" was read as speaker {left[0]}', where))
        elif left and (name := unsure.get(_outline(left[0]), "")) and _loose(name) not in alike:
            raise InputError(
                f'{where}: it has "{name}" where the corpus has "{left[0]}"; '
                "spell them alike, and save the table in UTF-8"
            )
    return matched, findings


def _plain(value: str) -> str:
    parts = value.split()
    return "".join(parts).translate(PLAIN) if NUMBER.fullmatch(value) else " ".join(parts)


def _loose(name: str) -> str:
    """A name as a spreadsheet or a typist may leave it: in any case, and `01` as `1` or `1.0`."""
    return re.sub(r"(?<!\d)0+(?=\d)|(?<=\d)[.,]0+$", "", folded(name))


def _outline(name: str) -> str:
    """What is left of a name whose accented letters were saved in another encoding."""
    return re.sub(r"[^\0-\x7f]", "?", name) if re.search("[A-Za-z]", name) else name
