"""One recording's phones: which intervals belong to a class, and which frames to each."""

from collections import Counter

import numpy as np

from phonovar import limits
from phonovar.corpus.partners import audio_name
from phonovar.corpus.phones import SKIP, UNCLEAR, UNKNOWN, PhoneSet
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Recording
from phonovar.errors import InputError
from phonovar.features.front_ends import FrontEnd
from phonovar.formats import phone_table
from phonovar.formats.audio import Audio
from phonovar.formats.labels import clip, read_labels
from phonovar.formats.textgrid import Interval
from phonovar.segments import CLASSES, ranges

OVERLAP_SECONDS = 0.005
REASONS = {
    UNKNOWN: 'unknown label "{}"',
    SKIP: "flaps, glottal stops and other phones of no class",
    UNCLEAR: "speech marked as unclear, such as spn",
}


def read_phones(
    recording: Recording, audio: Audio, phone_set: PhoneSet, time_unit: str | None, reading: Reading
) -> list[Interval]:
    """The intervals that belong to a class; the others are counted."""
    path = recording.labels or ""
    intervals, clipped = clip(path, _intervals(recording, audio, time_unit, reading), audio.seconds)
    reading.count(NOTE, "labels clipped to the recording", path, clipped)
    phones: list[Interval] = []
    others: Counter[tuple[str, str]] = Counter()
    for start, end, label in phone_set.merge(intervals):
        kind, _ = phone_set.classify(label)
        if kind not in CLASSES:
            others[kind, label] += 1
        elif phones and start < phones[-1].end - OVERLAP_SECONDS:
            raise InputError(f'{path}: "{phones[-1].label}" and "{label}" overlap at {start:g} s')
        elif end - start > limits.PHONE_SECONDS:
            raise InputError(
                f'{path}: "{label}" at {start:g} s is past the limit of '
                f"{limits.PHONE_SECONDS} s for a phone"
            )
        else:
            # To the microsecond, so that a time means the same in every format.
            phones.append(Interval(round(start, 6), round(end, 6), label))
    for (kind, label), times in others.items():
        if kind in REASONS:
            reading.count(LEFT_OUT, REASONS[kind].format(label), path, times)
    reading.files[-1]["unknown"] = {label: n for (k, label), n in others.items() if k == UNKNOWN}
    reading.files[-1]["phones"] = len(phones)
    reading.count(NOTE, "labels that mark no phone", path, not phones)
    return phones


def frames_of(
    phones: list[Interval], audio: Audio, path: str, reading: Reading
) -> tuple[np.ndarray, np.ndarray]:
    """The audible frames whose centres lie in the phones, and how many each phone has."""
    framing = FrontEnd.framing(audio.rate)
    audible = framing.audible(audio.samples)
    times = np.array([phone[:2] for phone in phones]).reshape(-1, 2)
    first, after = np.minimum(framing.first_centred(times), len(audible)).T
    frames = ranges(first, after - first)
    kept = audible[frames]
    owners = np.repeat(np.arange(len(phones)), after - first)
    lengths = np.bincount(owners[kept], minlength=len(phones))
    reading.count(LEFT_OUT, "frames of digital silence", path, np.count_nonzero(~kept))
    reading.count(LEFT_OUT, "phones with no frame", path, np.count_nonzero(lengths == 0))
    return frames[kept], lengths


def _intervals(
    recording: Recording, audio: Audio, time_unit: str | None, reading: Reading
) -> list[Interval]:
    path, notes = recording.labels or "", list[str]()
    if path.endswith(phone_table.SUFFIX):
        return phone_table.read_phones(path, (recording.speaker, recording.session, recording.text))
    intervals = read_labels(
        path,
        audio.seconds,
        audio.source_rate,
        tier=recording.tier,
        speaker=recording.speaker,
        time_unit=time_unit,
        sentence=audio_name(recording),
        notes=notes,
    )
    for note in notes:
        reading.count(NOTE, note, path)
    return intervals
