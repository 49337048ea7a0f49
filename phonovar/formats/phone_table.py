"""A public corpus's phones as one compressed table."""

import csv
import gzip
from collections import defaultdict
from functools import cache

from phonovar.formats.textgrid import Interval

SUFFIX = ".csv.gz"


@cache
def read_phone_table(path: str) -> dict[tuple[str, str, str], list[Interval]]:
    """The phones of each speaker, session (if there is that column) and sentence."""
    phones = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            interval = Interval(float(row["start"]), float(row["end"]), row["phone"])
            phones[row["speaker"], row.get("session", ""), row["sentence"]].append(interval)
    return dict(phones)
