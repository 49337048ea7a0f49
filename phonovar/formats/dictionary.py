"""Pronouncing dictionaries, as CMUdict, MFA, HTK and spreadsheets write them."""

import re
from collections.abc import Iterator

from phonovar.formats.files import AnyPath
from phonovar.formats.text import read_lines

VARIANT = re.compile(r"\(\d+\)$")
# A comma inside a numeral belongs to the word.
ENTRY = re.compile(r'\s*(?:"([^"]+)"|((?:\d,\d|[^\s,;])+))(.*)')
HEADER = re.compile(r"\W*words?\W+(pron|phon|arpa|transcription)\w*\b.*", re.IGNORECASE)
# CMUdict's comments, HTK's output symbol, stress digits, MFA's probabilities, and delimiters.
# HTK ends each word with the optional pause `sp`, which the aligner allows anyway.
NOT_PHONES = re.compile(r'#.*|\[[^\]]*\]|(?<=[a-z] )sp\s*$|\d[eE]-|[\d.,;"]')


def read_dictionary(path: AnyPath) -> Iterator[tuple[int, str, list[str]]]:
    """Each entry's line number, word and phones, in capitals and without stress."""
    for n, line in read_lines(path):
        entry = ENTRY.match(line)
        if line.lstrip().startswith((";;;", "#")) or HEADER.fullmatch(line):
            continue
        word, rest = (entry[1] or entry[2], entry[3]) if entry else ("", "")
        yield n, VARIANT.sub("", word.strip()), NOT_PHONES.sub(" ", rest).upper().split()
