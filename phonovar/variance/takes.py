"""A token, and the sound of it that is held while its cell is cut."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from phonovar import limits
from phonovar.corpus.phones import is_pause
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import NOTE, Recording
from phonovar.errors import InputError
from phonovar.features.bands import Spectrogram, spectrogram
from phonovar.formats.audio import Audio
from phonovar.formats.labels import clip, read_labels
from phonovar.formats.textgrid import Interval
from phonovar.settings import Settings
from phonovar.variance.cut_files import Correction, CutFiles, Times, touching

CONTEXT_SECONDS = 0.3  # around a marked word, in which the noise is looked for
LONG_FRAMES = 300  # a token past this is searched for several takes
SEVERAL = 3  # two may be a word and a cough


@dataclass
class Token:
    recording: Recording
    left_out: str = ""
    word: Times | None = None
    span: Times | None = None  # of the vocalic part
    corrected: bool = False
    textgrid: str = ""
    cepstra: np.ndarray = field(default_factory=lambda: np.empty((0, 0)))
    contour: np.ndarray | None = None
    spectrogram: Spectrogram | None = None  # of the word
    picture: tuple[float, np.ndarray] | None = None  # its time, and pixels (frames, bands)
    phones: list[Interval] = field(default_factory=list)

    @property
    def where(self) -> str:
        if (start := self.recording.start) is None:
            return self.recording.audio
        return f"{self.recording.audio} at {self.word[0] if self.word else start:g} s"

    def row(self) -> dict[str, Any]:
        """The token as a row of a manifest."""
        recording = self.recording
        start, end = self.span or (recording.start, recording.end)
        return {
            "audio": recording.audio,
            "speaker": recording.speaker,
            "word": recording.text,
            "session": recording.session,
            "take": recording.take,
            "channel": recording.channel,
            "start": start,
            "end": end,
            "frames": len(self.cepstra),
            "left_out": self.left_out,
        }


@dataclass(frozen=True)
class Take:
    token: Token
    samples: np.ndarray
    offset: int  # of the first sample in the recording
    spectrogram: Spectrogram
    correction: Correction | None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.samples.data).hexdigest()


def read_takes(
    tokens: Sequence[Token], settings: Settings, files: CutFiles, reading: Reading
) -> list[Take]:
    """The tokens' takes, reading each file once. Faults go to `reading`."""
    by_file, takes = defaultdict(list), {}
    for i, token in enumerate(tokens):
        by_file[token.recording.audio, token.recording.channel].append(i)
    for members in by_file.values():
        with reading.collecting():
            audio = reading.read(first := tokens[members[0]].recording, settings["rate"])
            corrections, phones = files.open(first, audio), _phones(first, audio)
            for i in members:
                with reading.collecting():
                    takes[i] = _take(tokens[i], audio, corrections, phones, reading)
                    if settings["vocalic"] and not settings["split"]:
                        _require_one(takes[i], reading)
            audio.samples = np.empty(0)  # `files` keeps its length and digest
    return [takes[i] for i in sorted(takes)]


def _take(
    token: Token,
    audio: Audio,
    corrections: list[Correction] | None,
    phones: list[Interval],
    reading: Reading,
) -> Take:
    recording, rate, correction = token.recording, audio.rate, None
    end = audio.seconds if recording.end is None else recording.end
    marked = Interval(recording.start or 0, end, recording.text)
    [marked], clipped = clip(recording.labels or recording.audio, [marked], audio.seconds)
    reading.count(NOTE, "labels clipped to the recording", token.where, clipped)
    if corrections is not None:
        correction, token.left_out = Correction.within(marked, corrections)
    if correction:
        token.corrected, marked = True, correction.covering(marked)
    if marked.end - marked.start > limits.TOKEN_SECONDS:
        raise InputError(
            f"{token.where}: {marked.end - marked.start:.0f} s is past the limit of "
            f"{limits.TOKEN_SECONDS} s for a token; mark the words in it with labels or a "
            "manifest, or set split: pauses"
        )
    token.phones = list(touching(phones, marked))
    first, last, margin = (round(t * rate) for t in (marked.start, marked.end, CONTEXT_SECONDS))
    samples = audio.samples[first:last].copy()
    around = audio.samples[max(first - margin, 0) : last + margin]
    context = around if len(around) > len(samples) else None
    if not len(samples):
        token.left_out, samples = "token with no frame", np.zeros(1, np.float32)
    return Take(token, samples, first, spectrogram(samples, rate, context), correction)


def _require_one(take: Take, reading: Reading) -> None:
    if len(take.spectrogram.power) <= LONG_FRAMES or take.correction:
        return
    from phonovar.features.pauses import find_takes  # scipy.signal is slow to load

    count = len(find_takes(take.spectrogram)[0])
    if count >= SEVERAL:
        raise InputError(
            f"{take.token.where}: it is given as one token, but seems to hold several takes; "
            "set split: pauses in the corpus to find them, or exclude the file"
        )
    reading.count(NOTE, "a second sound beside the word, not used", take.token.where, count > 1)


def _phones(recording: Recording, audio: Audio) -> list[Interval]:
    """Those in the recording's label file, if it has any beside its words."""
    if not recording.labels:
        return []
    with suppress(InputError):  # no tier of phones
        read = recording.labels, audio.seconds, audio.source_rate
        phones = read_labels(*read, speaker=recording.speaker)
        if recording.start is None or _finer(phones, recording):
            return [phone for phone in phones if not is_pause(phone.label)]
    return []


def _finer(labels: list[Interval], word: Recording) -> bool:
    """Whether these are other labels than those that marked the word."""
    return (word.start, word.end) not in {label[:2] for label in labels}
