"""One speaker's sentences, cut into phone segments of the five classes."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from phonovar import limits
from phonovar.corpus.phones import SKIP, UNKNOWN, PhoneSet
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Recording
from phonovar.errors import InputError
from phonovar.features.frames import SHIFT_SECONDS, Framing
from phonovar.features.mel import WINDOW_SECONDS
from phonovar.features.reading import Reading
from phonovar.formats.audio import Audio
from phonovar.formats.labels import clip, read_labels
from phonovar.formats.textgrid import Interval
from phonovar.segments import CLASSES, Phones, Segments, ranges

OVERLAP_SECONDS = 0.005
# What the corpus check is told of a file whose labels turn out to be unreadable.
UNLABELLED = {"segments": {}, "speech": 0, "labels_digest": "", "unknown": {}, "phones": 0}

Analysis = Callable[[np.ndarray, int], np.ndarray]


@dataclass(frozen=True)
class CutSentences:
    """Phone segments by class. Their `recording` is a place in `reading.files`."""

    segments: dict[str, Segments]
    phones: dict[str, Phones]
    reading: Reading


def analyse_sentences(
    recordings: list[Recording], settings: dict[str, Any], analysis: Analysis
) -> CutSentences:
    """`settings` holds rate, phone_set, phones and time_unit."""
    rate, reading = settings["rate"], Reading()
    phone_set = PhoneSet(settings["phone_set"], settings["phones"])
    nothing = analysis(np.zeros(0, np.float32), rate)
    frames: dict[str, list[np.ndarray]] = {bpc: [nothing] for bpc in CLASSES}
    rows: dict[str, list[tuple[int, float, float, str, int]]] = {bpc: [] for bpc in CLASSES}
    for recording in recordings:
        with reading.collecting():
            audio = reading.read(recording, rate)
            reading.files[-1] |= UNLABELLED
            phones = _phones(recording, audio, phone_set, settings["time_unit"], reading)
            kinds = [phone_set.classify(phone.label) for phone in phones]
            chosen, lengths = _frames_of(phones, audio.samples, rate, recording.audio, reading)
            features = analysis(audio.samples, rate)
            frame_classes = np.repeat([bpc for bpc, _ in kinds], lengths)
            for bpc in {bpc for bpc, _ in kinds}:
                frames[bpc].append(features[chosen[frame_classes == bpc]])
            for (start, end, _), (bpc, name), length in zip(phones, kinds, lengths, strict=True):
                if length:
                    rows[bpc].append((len(reading.files) - 1, start, end, name, length))
            reading.files[-1] |= {
                "segments": Counter(bpc for (bpc, _), n in zip(kinds, lengths, strict=True) if n),
                "speech": len(chosen) * SHIFT_SECONDS,
                "labels_digest": hashlib.sha256(repr(phones).encode()).hexdigest(),
            }
    segments, described = {}, {}
    for bpc in CLASSES:
        columns: list[np.ndarray] = [
            np.array([row[i] for row in rows[bpc]], kind)
            for i, kind in enumerate((int, float, float, str, int))
        ]
        segments[bpc] = Segments(np.concatenate(frames.pop(bpc)), columns.pop())
        described[bpc] = Phones(*columns)
    return CutSentences(segments, described, reading)


def _phones(
    recording: Recording, audio: Audio, phone_set: PhoneSet, time_unit: str | None, reading: Reading
) -> list[Interval]:
    """The intervals that belong to a class; the others are counted."""
    path = recording.labels or ""
    intervals = read_labels(
        path,
        audio.seconds,
        audio.source_rate,
        tier=recording.tier,
        speaker=recording.speaker,
        time_unit=time_unit,
    )
    intervals, clipped = clip(path, intervals, audio.seconds)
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
        if kind == UNKNOWN:
            reading.count(LEFT_OUT, f'unknown label "{label}"', path, times)
        elif kind == SKIP:
            reading.count(
                LEFT_OUT, "flaps, glottal stops and other phones of no class", path, times
            )
    reading.files[-1]["unknown"] = {label: n for (k, label), n in others.items() if k == UNKNOWN}
    reading.files[-1]["phones"] = len(phones)
    reading.count(NOTE, "labels that mark no phone", path, not phones)
    return phones


def _frames_of(
    phones: list[Interval], samples: np.ndarray, rate: int, path: str, reading: Reading
) -> tuple[np.ndarray, np.ndarray]:
    """The audible frames whose centres lie in the phones, and how many each phone has."""
    framing = Framing.at(rate, WINDOW_SECONDS)
    audible = framing.audible(samples)
    times = np.array([phone[:2] for phone in phones]).reshape(-1, 2)
    first, after = np.minimum(framing.first_centred(times), len(audible)).T
    frames = ranges(first, after - first)
    kept = audible[frames]
    owners = np.repeat(np.arange(len(phones)), after - first)
    lengths = np.bincount(owners[kept], minlength=len(phones))
    reading.count(LEFT_OUT, "frames of digital silence", path, np.count_nonzero(~kept))
    reading.count(LEFT_OUT, "phones with no frame", path, np.count_nonzero(lengths == 0))
    return frames[kept], lengths
