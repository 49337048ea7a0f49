"""Label files that hold many recordings: HTK's master label files and Kaldi's CTM.

Both are a few lines to split. The libraries that read them need a compiler or PyTorch.
"""

import os
import re
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePosixPath

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import Lines, number, read_lines
from phonovar.formats.textgrid import Interval, Tier

MLF, CTM = "MLF", "CTM"
# Recording, channel, start, duration and label. A first field of digits could be a time, so
# the start or the duration must have a decimal point.
CTM_ROW = re.compile(rb"\s*\S+\s+([A-Za-z]|\d\d?)\s+(?=\d*\.|\d+\s+\d*\.)[\d.]+\s+[\d.]+\s+\S")
EXTENSION = re.compile(r"\.(lab|rec|phn|wrd|wav|flac|sph|mfc)$", re.IGNORECASE)

# The rows of each recording, by its name and then by the folders before that.
Entries = dict[str, dict[tuple[str, ...], Lines]]


def collection_format(path: AnyPath) -> str | None:
    """MLF, CTM or None, from the start of the file."""
    try:
        with open(path, "rb") as file:
            head = file.read(2**14).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    rows = (row for row in head.splitlines() if row.strip() and not row.startswith(b";;"))
    first = next(rows, b"")
    if first.strip().startswith(b"#!MLF!#"):
        return MLF
    return CTM if CTM_ROW.match(first) or str(path).lower().endswith(".ctm") else None


def entries_for(path: AnyPath, speaker: str, sentence: str) -> list[Lines]:
    """What may be a recording's rows. A folder or a prefix may name the speaker."""
    status = os.stat(path)
    entries, folders = _entries(os.path.abspath(path), status.st_mtime_ns, status.st_size)
    names = id_forms(speaker, sentence) if sentence or len(entries) > 1 else list(entries)
    found = next((entries[name] for name in names if name in entries), {})
    return [rows for key, rows in found.items() if speaker in key or speaker not in folders]


def id_forms(speaker: str, sentence: str) -> list[str]:
    """Kaldi's ids start with the speaker's name."""
    return [f"{speaker}_{sentence}", f"{speaker}-{sentence}", sentence]


def rows_of(path: AnyPath, speaker: str, sentence: str) -> Lines:
    if len(matches := entries_for(path, speaker, sentence)) != 1:
        count = "more than one" if matches else "no"
        raise InputError(f'{path}: {count} entry for "{sentence}" of speaker {speaker}')
    return matches[0]


def ctm_tiers(path: AnyPath, rows: Lines) -> list[Tier]:
    """A tier for each channel."""
    channels = defaultdict(list)
    for n, row in rows:
        _, channel, first, second, label = [*row.split(), "", "", "", ""][:5]
        start, duration = number(first), number(second)
        if start is None or duration is None or duration < 0 or not label:
            raise InputError(
                f"{path}, line {n}: expected a recording, channel, start, duration and label"
            )
        channels[channel].append(Interval(start, round(start + duration, 9), label))
    return [Tier(channel, intervals) for channel, intervals in channels.items()]


@lru_cache(maxsize=2)
def _entries(path: str, _changed: int, _size: int) -> tuple[Entries, set[str]]:
    """Parsed once for all its recordings, and again only if the file changes."""
    lines = read_lines(path)
    named = _mlf(path, lines) if collection_format(path) == MLF else _ctm(lines)
    entries: Entries = defaultdict(dict)
    for name, rows in named.items():
        *folders, stem = PurePosixPath(name.replace("\\", "/")).parts or [""]
        stem = EXTENSION.sub("", stem).lstrip("*")
        entries[stem][(*folders, name)] = rows
    return dict(entries), {part for found in entries.values() for key in found for part in key[:-1]}


def _mlf(path: str, lines: Lines) -> dict[str, Lines]:
    named: dict[str, Lines] = {}
    rows: Lines | None = None
    for n, line in lines:
        text = line.strip()
        if text in (".", "#!MLF!#"):
            rows = None
        elif rows is not None:
            rows.append((n, line))
        elif not (name := re.fullmatch(r'"([^"]+)"|(\S+)', text)):
            raise InputError(f"{path}, line {n}: expected the name of a label file, in quotes")
        elif (key := name[1] or name[2]) in named:
            raise InputError(f"{path}, line {n}: a second entry for {key}")
        else:
            rows = named[key] = []
    return named


def _ctm(lines: Lines) -> dict[str, Lines]:
    named = defaultdict(list)
    for n, line in lines:
        if not line.startswith(";;"):
            named[line.split(None, 1)[0]].append((n, line))
    return named
