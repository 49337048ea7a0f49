"""From an English transcript as it was typed to the words that were spoken."""

import re
import unicodedata
from collections.abc import Callable

from phonovar.corpus.numerals import NUMERAL
from phonovar.errors import InputError
from phonovar.formats.text import INVISIBLE

TYPED = str.maketrans(
    INVISIBLE | dict.fromkeys(map(ord, "’‘‛ʼʻʹ`´′＇ꞌ‚"), "'") | dict.fromkeys(map(ord, "‐‑"), "-")
)
NOISES = "laugh|cough|noise|breath|sigh|pause|silence|music|sneez|throat|inaudible|unintelligible"
# Round brackets and stars are marks only around a noise: a book's parentheses are read aloud.
MARK = re.compile(
    rf"\[[^\[\]]*\]|<[^<>]*>|{{[^{{}}]*}}|\+\+\w+\+\+|!sil\b|\(\(\s*\)\)"
    rf"|[(*](\w+ ){{0,2}}({NOISES})\w*[)*]"
)
# TIMIT's transcripts start with two sample numbers.
SAMPLES = re.compile(r"^\s*0 \d{4,} (?=\D)")
PUNCTUATION = '.,;:!?¡¿…"“”„«»‹›()-–—―_'
# The pieces of a word that the dictionary lacks: a numeral, letters, or one other character.
PIECE = re.compile(rf"{NUMERAL}|'?[^\W\d_]+(?:'[^\W\d_]+)*'?|.")


def plain(text: str) -> str:
    """Text as it is looked up: in lower case, with one kind of apostrophe and hyphen."""
    return text.translate(TYPED).lower()


def spoken_words(transcript: str, is_known: Callable[[str], object]) -> list[str]:
    """The words, each as typed if the dictionary has it so. Marks such as [noise] are skipped."""
    text = MARK.sub(" ", SAMPLES.sub("", plain(transcript)))
    words: list[str] = []
    for typed in text.split():
        if word := _known_form(typed, is_known):
            words.append(word)
            continue
        for piece in PIECE.findall(typed):
            if piece == "&":
                words.append("and")
            elif piece.strip("'").replace("'", "").isalpha() or re.fullmatch(NUMERAL, piece):
                words.append(_known_form(piece, is_known) or piece.strip("'"))
            elif piece not in f"{PUNCTUATION}'":
                name = unicodedata.name(piece, "a control character").lower()
                raise InputError(
                    f'cannot tell how "{piece}" ({name}) in "{typed}" was spoken; '
                    "write it in words, put it in [brackets], or add it to your dictionary"
                )
    return words


def _known_form(typed: str, is_known: Callable[[str], object]) -> str | None:
    """The word with the most of its own marks: `prof.` before `prof`, and `goin'` before `goin`."""
    quoted = typed.strip(PUNCTUATION)
    bare = typed.strip(f"{PUNCTUATION}'")
    if not bare or (bare[0].isdigit() and bare != typed.rstrip(f"{PUNCTUATION}'")):
        return None  # a sign or point before a number is spoken
    forms = [typed, quoted, f"{bare}.", f"{bare}'", f"'{bare}", bare]
    if quoted.startswith("'") and quoted.endswith("'"):
        forms.insert(2, bare)
    return next((form for form in forms if form in typed and is_known(form)), None)
