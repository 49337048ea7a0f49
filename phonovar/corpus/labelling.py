"""Labels for recordings that come without: from a transcript, or from the audio alone."""

from functools import cached_property

from phonovar import limits
from phonovar.corpus.align import RATE, Aligner
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Recording
from phonovar.corpus.textgrids import Labelling, StoredGrid
from phonovar.errors import InputError
from phonovar.formats.audio import Audio, header, read_audio
from phonovar.formats.textgrid import Interval


class Labeller:
    """`code` stands for the labelling code: a TextGrid that other code made is made again."""

    def __init__(self, dictionary: str | None, code: str, reading: Reading) -> None:
        self._dictionary, self._code, self._reading = dictionary, code, reading

    def label(self, recording: Recording, grid: StoredGrid) -> bool:
        """Bring a recording's TextGrid up to date, and say whether it has one."""
        # No more than the models hear, as three hours at 48 kHz would fill 2 GB.
        rate = None if recording.transcript else min(header(recording.audio)[0], RATE)
        audio = read_audio(recording.audio, rate, recording.channel)
        corrected = bool(grid.correction)
        words = self._words(recording) if recording.transcript and not corrected else []
        spoken = [[word, *self._aligner.pronunciations(word)] for word in words]
        source = {"words": spoken if recording.transcript else None, "code": self._code}
        if failure := grid.update(audio, source, lambda: self._tiers(recording, audio, words)):
            self._reading.count(LEFT_OUT, failure, recording.audio)
        elif corrected:
            self._reading.count(NOTE, "corrected TextGrids", str(grid.path))
        else:
            how = "" if recording.transcript else ", from the audio alone"
            self._reading.count(NOTE, f"model-labelled recordings{how}", str(grid.path))
        return not failure

    @cached_property
    def _aligner(self) -> Aligner:
        return Aligner(self._dictionary)

    def _words(self, recording: Recording) -> list[str]:
        aligner = self._aligner
        try:
            words = aligner.words(recording.transcript or "")
        except InputError as error:
            raise InputError(f"{recording.audio}: {error}") from None
        for word in words:
            if not aligner.pronunciations(word):
                if not (phones := aligner.guess(word)):
                    raise InputError(
                        f'the aligner does not know "{word}"; add it, with its phones, '
                        "to your dictionary"
                    )
                self._reading.count(NOTE, "guessed pronunciations", f"{word} {phones}")
        return words

    def _tiers(self, recording: Recording, audio: Audio, words: list[str]) -> Labelling:
        if not recording.transcript:
            return _from_audio(audio)
        if audio.seconds > limits.ALIGNED_SECONDS:
            raise InputError(
                f"{recording.audio}: past the aligner's limit of {limits.ALIGNED_SECONDS} s; "
                "cut it into sentences, or give labels"
            )
        tiers = self._aligner.align(audio, words) if words else None
        return tiers or "audio that does not fit its transcript"


def _from_audio(audio: Audio) -> Labelling:
    # Imported here, so that a corpus with labels does not wait for it.
    from phonovar.segmentation.classes import NoSpeech, find_classes

    try:
        classes = find_classes(audio.samples, audio.rate)
    except NoSpeech as reason:
        return str(reason)
    origin = Interval(0, audio.seconds, "model-labelled by phonovar, from the audio alone")
    return {"phones": classes, "source": [origin]}
