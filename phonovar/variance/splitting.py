"""From a file of many takes to a token for each."""

from itertools import pairwise

from phonovar import limits
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Recording
from phonovar.features.bands import spectrogram
from phonovar.features.frames import SHIFT_SECONDS, Framing
from phonovar.features.pauses import find_takes
from phonovar.formats.audio import read_audio
from phonovar.formats.textgrid import Interval
from phonovar.variance.cut_files import UNMARKED, CutFiles, touching
from phonovar.variance.takes import Token

NO_PAUSES = "file in which no pauses between takes were found"
MARGIN_SECONDS = 0.5


def split_at_pauses(
    recording: Recording, rate: int, files: CutFiles, reading: Reading
) -> list[Token]:
    """The takes that are found or, if the TextGrid is corrected, those that it marks."""
    audio = read_audio(recording.audio, rate, recording.channel)
    frames, others = find_takes(spectrogram(audio.samples, rate))
    times = (frames * Framing.at(rate, SHIFT_SECONDS).shift / rate).clip(max=audio.seconds)
    found = [Interval(start, end, "") for start, end in times.round(6).tolist()]
    if any(take.end - take.start > limits.TOKEN_SECONDS for take in found):
        found = []
    if (corrections := files.open(recording, audio)) is None:
        reading.count(NOTE, "faint sounds not taken for takes", recording.audio, others)
    else:
        words = [correction.word for correction in corrections]
        unmarked = sum(not touching(words, take) for take in found)
        reading.count(LEFT_OUT, UNMARKED, recording.audio, unmarked)
        found = _with_margins(words, audio.seconds)
    if not found:
        reading.read(recording, rate)  # so that the check counts the file
    audio.samples = audio.samples[:0].copy()
    takes = [Token(recording._replace(start=start, end=end, take="")) for start, end, _ in found]
    return takes or [Token(recording, NO_PAUSES if corrections is None else UNMARKED)]


def _with_margins(words: list[Interval], seconds: float) -> list[Interval]:
    edges = [0, *(round((a.end + b.start) / 2, 2) for a, b in pairwise(words)), seconds]
    return [
        Interval(max(word.start - MARGIN_SECONDS, low), min(word.end + MARGIN_SECONDS, high), "")
        for word, (low, high) in zip(words, pairwise(edges), strict=False)
    ]
