"""A public corpus's phones as one compressed table."""

import csv
import gzip
from functools import cache
from itertools import groupby
from pathlib import Path

from phonovar.formats.textgrid import Interval

SUFFIX = ".csv.gz"


def read_phones(path: str, speaker: str, session: str, sentence: str) -> list[Interval]:
    """The session is blank in a table without that column."""
    rows = _sentences(path).get((speaker, session, sentence), [])
    return [Interval(float(start), float(end), phone) for *_, start, end, phone in csv.reader(rows)]


def list_sentences(path: str) -> list[tuple[str, str, str]]:
    """Each speaker, session and sentence."""
    return list(_sentences(path))


@cache
def _sentences(path: str) -> dict[tuple[str, str, str], list[str]]:
    """The lines of each, left unparsed, as a job needs only one speaker's."""
    _, *lines = gzip.decompress(Path(path).read_bytes()).decode().splitlines()
    sentences = {}
    for names, own in groupby(lines, lambda line: line.rsplit(",", 3)[0]):
        speaker, *session, sentence = names.split(",")
        sentences[speaker, "".join(session), sentence] = list(own)
    return sentences
