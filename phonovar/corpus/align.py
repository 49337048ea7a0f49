"""Phone labels for English transcripts, by forced alignment with PocketSphinx."""

import re
from pathlib import Path

import soxr

from phonovar import limits
from phonovar.corpus import aligned
from phonovar.corpus.recordings import LEFT_OUT, NOTE, PROBLEM, Finding, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import Audio, read_audio, to_pcm
from phonovar.formats.text import read_text
from phonovar.formats.textgrid import Interval, format_textgrid

RATE = 16_000
SHIFT_SECONDS, WINDOW_SECONDS = 0.01, 0.025625  # PocketSphinx's framing
# Far wider than for recognition: with the words given, a narrow beam only loses the path.
BEAMS = {"beam": 1e-100, "pbeam": 1e-100, "wbeam": 1e-80}
# The acoustic score for each frame of speech. On TIMIT and VCC2016 the right words score about
# -12, or -25 with noise 10 dB below the speech, and another sentence's words -42 at best.
WORST_FIT = -40
VARIANT = re.compile(r"\(\d+\)$")


class Aligner:
    def __init__(self, dictionary: str | None = None) -> None:
        try:
            from pocketsphinx import Decoder
        except ImportError as error:
            raise InputError(
                "aligning transcripts needs the align extra: pip install pocketsphinx"
            ) from error
        self._decoder = Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL", **BEAMS)
        for n, line in enumerate(read_text(dictionary).split("\n") if dictionary else [], 1):
            if line.strip() and not line.startswith((";;;", "#")):
                self._add(line, f"{dictionary}, line {n}")

    def pronunciations(self, word: str) -> list[str]:
        found: list[str] = []
        while phones := self._decoder.lookup_word(f"{word}({len(found) + 1})" if found else word):
            found.append(phones)
        return found

    def words(self, transcript: str) -> list[str]:
        """The words without punctuation; a compound that the dictionary lacks is taken apart."""
        # TIMIT's transcripts start with two sample numbers.
        text = _plain(re.sub(r"^\s*0 \d+ (?=\D)", "", transcript))
        words: list[str] = []
        for word in re.findall(r"\w+(?:['-]\w+)*", text):
            words += [word] if self.pronunciations(word) else word.split("-")
        return words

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
            if not word.name.startswith(("<", "[", "(")):  # pauses and noises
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

    def _add(self, line: str, where: str) -> None:
        word, *symbols = _plain(line).split()
        word = VARIANT.sub("", word)
        # Without CMUdict's comments and stress digits, or the probabilities in MFA's dictionaries.
        phones = " ".join(re.sub(r"#.*|[\d.]", "", " ".join(symbols)).upper().split())
        known = self.pronunciations(word)
        try:
            if not phones:
                raise RuntimeError
            if phones not in known:
                self._decoder.add_word(
                    f"{word}({len(known) + 1})" if known else word, phones, False
                )
        except RuntimeError:
            raise InputError(f"{where}: expected a word and its ARPAbet phones") from None


def align_recordings(
    recordings: list[Recording], dictionary: str | None, code: str
) -> tuple[list[Recording], list[Finding]]:
    """Bring each recording's TextGrid up to date. Returns those that have one, and findings."""
    aligner, done, findings = Aligner(dictionary), [], []
    words = {recording: aligner.words(recording.transcript or "") for recording in recordings}
    corrected = {r for r in recordings if aligned.correction(Path(r.labels or ""))}
    needed = {word for r in recordings if r not in corrected for word in words[r]}
    unknown = sorted(word for word in needed if not aligner.pronunciations(word))
    for word in unknown:
        message = f'the aligner does not know "{word}"; add it, with its phones, to your dictionary'
        findings.append(Finding(PROBLEM, message))
    for recording in [] if unknown else recordings:
        try:
            audio = read_audio(recording.audio, channel=recording.channel)
            if recording in corrected:
                _require_same_audio(recording, audio)
                findings.append(Finding(NOTE, "corrected TextGrids", recording.labels or ""))
            elif failure := _update(aligner, recording, audio, words[recording], code):
                findings.append(Finding(LEFT_OUT, failure, recording.audio))
                continue
            done.append(recording)
        except InputError as error:
            findings.append(Finding(PROBLEM, str(error)))
    return done, findings


def _boundary(frame: int) -> float:
    """Halfway between a frame's centre and the one before; its index gives its window's start."""
    return round((frame - 0.5) * SHIFT_SECONDS + WINDOW_SECONDS / 2, 4)


def _plain(text: str) -> str:
    return text.lower().replace("\u2019", "'")


def _require_same_audio(recording: Recording, audio: Audio) -> None:
    textgrid = Path(recording.labels or "")
    if aligned.read_record(textgrid).get("audio", audio.digest) != audio.digest:
        raise InputError(
            f"{textgrid}: you corrected it, but {recording.audio} has changed since; move it away "
            f"to align again, or delete .{textgrid.stem}.json beside it to keep it"
        )


def _update(
    aligner: Aligner, recording: Recording, audio: Audio, words: list[str], code: str
) -> str | None:
    """Align unless the TextGrid is up to date. Returns why it failed, if it did."""
    if audio.seconds > limits.ALIGNED_SECONDS:
        raise InputError(
            f"{recording.audio}: past the aligner's limit of {limits.ALIGNED_SECONDS} s; "
            "cut it into sentences, or give labels"
        )
    textgrid = Path(recording.labels or "")
    spoken = [[word, *aligner.pronunciations(word)] for word in words]
    source = {"audio": audio.digest, "words": spoken, "code": code}
    record = aligned.read_record(textgrid)
    if aligned.is_missing(textgrid) or any(record.get(key) != source[key] for key in source):
        if words and (tiers := aligner.align(audio, words)):
            record, text = source, format_textgrid(tiers, audio.seconds)
        else:
            record, text = source | {"failure": "audio that does not fit its transcript"}, None
        aligned.store(textgrid, record, text)
    return record.get("failure")
