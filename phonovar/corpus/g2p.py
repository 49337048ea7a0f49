"""Pronunciations for words that no dictionary has, by eSpeak NG's rules for American English."""

import re
import unicodedata
from functools import cache
from typing import Any

# eSpeak's IPA in ARPAbet. A flap is a written t, and `ɚ ɹ` is one r-coloured vowel.
PAIRS = """aɪ:AY aʊ:AW eɪ:EY oʊ:OW ɔɪ:OY tʃ:CH dʒ:JH ɚɹ:ER ɜɹ:ER n̩:AH+N a:AE æ:AE ɐ:AH ɑ:AA e:EH
ɛ:EH ə:AH ɚ:ER ɜ:ER i:IY ɪ:IH ᵻ:IH o:AO ɔ:AO u:UW ʊ:UH ʌ:AH b:B d:D ð:DH f:F ɡ:G h:HH j:Y k:K x:K
ç:K l:L ɬ:L m:M n:N ŋ:NG p:P r:R ɹ:R s:S ʃ:SH t:T ɾ:T ʔ:T θ:TH v:V w:W z:Z ʒ:ZH"""
ARPABET = dict(pair.replace("+", " ").split(":") for pair in PAIRS.split())
SYMBOL = re.compile("|".join(ARPABET))
LONGEST_WORD = 50


def from_spelling(word: str) -> str | None:
    """The ARPAbet phones of a word in Latin letters, or None for any other."""
    letters = word.replace("'", "")
    is_latin = all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    if not is_latin or not 0 < len(letters) <= LONGEST_WORD:
        return None
    [ipa] = _espeak().phonemize([unicodedata.normalize("NFKC", word)])
    # More than one word means that eSpeak has said the name of a letter that it cannot read.
    if " " in ipa.strip() and not word.isascii():
        return None
    return " ".join(ARPABET[symbol] for symbol in SYMBOL.findall(ipa.replace("ː", ""))) or None


@cache
def _espeak() -> Any:
    import espeakng_loader
    from phonemizer.backend import EspeakBackend
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    return EspeakBackend("en-us", language_switch="remove-flags")
