"""Phone labels for English transcripts, by forced alignment with PocketSphinx."""

import soxr

from phonovar.corpus.g2p import from_spelling
from phonovar.corpus.numerals import readings
from phonovar.corpus.words import plain, spoken_words
from phonovar.errors import InputError
from phonovar.formats.audio import Audio, to_pcm
from phonovar.formats.dictionary import VARIANT, read_dictionary
from phonovar.formats.textgrid import Interval

RATE = 16_000
SHIFT_SECONDS, WINDOW_SECONDS = 0.01, 0.025625  # PocketSphinx's framing
# Far wider than for recognition: with the words given, a narrow beam only loses the path.
BEAMS = {"beam": 1e-100, "pbeam": 1e-100, "wbeam": 1e-80}
# The acoustic score for each frame of speech. On TIMIT and VCC2016 the right words score about
# -12, or -25 with noise 10 dB below the speech, and another sentence's words -42 at best.
WORST_FIT = -40
MARKS = ("<", "[", "(")  # how the names of pauses and noises start
# The acoustic model's names for speech of unknown sound, a noise and a short pause.
MODEL_PHONES = {"SPN": "+SPN+", "NSN": "+NSN+", "SP": "SIL"}


class Aligner:
    def __init__(self, dictionary: str | None = None) -> None:
        try:
            from pocketsphinx import Decoder
        except ImportError as error:
            raise InputError(
                "aligning transcripts needs the align extra, on Python 3.11 to 3.13: "
                "pip install '.[align]' in phonovar's folder "
                "(on a newer Python, pip install pocketsphinx too, which needs a C compiler)"
            ) from error
        self._decoder = Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL", **BEAMS)
        for n, word, phones in read_dictionary(dictionary) if dictionary else []:
            if not self._add(plain(word), " ".join(MODEL_PHONES.get(p, p) for p in phones)):
                raise InputError(f"{dictionary}, line {n}: expected a word and its ARPAbet phones")

    def pronunciations(self, word: str) -> list[str]:
        found: list[str] = []
        while phones := self._decoder.lookup_word(f"{word}({len(found) + 1})" if found else word):
            found.append(phones)
        return found

    def words(self, transcript: str) -> list[str]:
        """The words that were spoken; a compound that the dictionary lacks is taken apart."""
        return spoken_words(transcript, self._decoder.lookup_word)

    def guess(self, word: str) -> str | None:
        """Give an unknown word or a numeral its likely phones, and return them, or None.

        A numeral gets every usual reading, and the audio chooses among them.
        """
        if not self.pronunciations(word):
            for reading in readings(word):
                self._add(word, " ".join(self.guess(part) or "" for part in reading.split()))
            self._add(word, from_spelling(word) or "")
        return self._decoder.lookup_word(word)

    def align(self, audio: Audio, words: list[str]) -> dict[str, list[Interval]] | None:
        """Word and phone tiers, or None if the audio does not fit the words."""
        pcm = to_pcm(soxr.resample(audio.samples, audio.source_rate, RATE)).tobytes()
        decoder = self._decoder
        try:
            decoder.set_align_text(" ".join(words))
            self._decode(pcm)
            decoder.set_alignment()
            self._decode(pcm)
        except RuntimeError:
            return None
        tiers: dict[str, list[Interval]] = {"words": [], "phones": []}
        score = frames = 0
        for word in decoder.get_alignment() or []:
            if not word.name.startswith(MARKS):
                score, frames = score + word.score, frames + word.duration
                for tier, entries in (("words", [word]), ("phones", word)):
                    for entry in entries:
                        start = _boundary(entry.start)
                        end = min(_boundary(entry.start + entry.duration), audio.seconds)
                        tiers[tier].append(Interval(start, end, VARIANT.sub("", entry.name)))
        # A search that loses its way returns the words as far as it got.
        complete = [word.label for word in tiers["words"]] == words
        return tiers if complete and score > WORST_FIT * frames else None

    def _decode(self, pcm: bytes) -> None:
        self._decoder.reinit_feat()  # so that no recording depends on the one before
        self._decoder.start_utt()
        self._decoder.process_raw(pcm, full_utt=True)
        self._decoder.end_utt()

    def _add(self, word: str, phones: str) -> bool:
        """Whether the word now has this pronunciation."""
        if not word or not phones:
            return False
        known = self.pronunciations(word)
        name = f"{word}({len(known) + 1})" if known else word
        try:
            if phones not in known and not word.startswith(MARKS):
                self._decoder.add_word(name, phones, False)
        except RuntimeError:
            return False
        return True


def _boundary(frame: int) -> float:
    """Halfway between a frame's centre and the one before; its index gives its window's start."""
    return round((frame - 0.5) * SHIFT_SECONDS + WINDOW_SECONDS / 2, 4)
