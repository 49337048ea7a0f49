"""A public corpus's phones as one compressed table."""

import csv
import gzip
import io
from collections import defaultdict
from functools import cache
from operator import itemgetter
from pathlib import Path

from phonovar.formats.textgrid import Interval

SUFFIX = ".csv.gz"

Key = tuple[str, str, str]  # speaker, session (blank without that column) and sentence


def read_phones(path: str, key: Key) -> list[Interval]:
    return [Interval(float(a), float(b), phone) for a, b, phone in read_table(path).get(key, [])]


@cache
def read_table(path: str) -> dict[Key, list[tuple[str, str, str]]]:
    """Each sentence's starts, ends and phones, left as text, since a job needs few of them."""
    rows = csv.reader(io.StringIO(gzip.decompress(Path(path).read_bytes()).decode(), newline=""))
    head, phones = [*next(rows), "session"], defaultdict(list)
    key = itemgetter(*map(head.index, ("speaker", "session", "sentence")))
    phone = itemgetter(*map(head.index, ("start", "end", "phone")))
    for row in filter(None, rows):
        row.append("")
        phones[key(row)].append(phone(row))
    return dict(phones)
