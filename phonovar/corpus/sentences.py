"""One speaker's sentences, checked and cut into phone segments, for any front end to analyse."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from phonovar.corpus.labelling import Labeller
from phonovar.corpus.phone_labels import frames_of, read_phones
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import Recording
from phonovar.corpus.textgrids import stored_grids
from phonovar.features.frames import SHIFT_SECONDS
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath, write_json
from phonovar.progress import progress
from phonovar.segments import Phones

# The keys of a corpus mapping that say how its files are read.
READING_KEYS = ("dictionary", "phone_set", "phones", "time_unit")
# What the corpus check is told of a file whose labels turn out to be unreadable.
UNLABELLED = {"segments": {}, "speech": 0, "labels_digest": "", "unknown": {}, "phones": 0}


@dataclass(frozen=True)
class Sentences:
    """`phones.recording` is a place in `reading.files`."""

    reading: Reading
    phones: Phones
    frames: np.ndarray  # the place of each phone's frames in its recording, end to end

    def save(self, account: AnyPath, phones: AnyPath) -> None:
        write_json(account, vars(self.reading))
        arrays.save(phones, self.phones, frames=self.frames)

    @classmethod
    def load(cls, account: AnyPath, phones: AnyPath) -> "Sentences":
        frames = arrays.load_array(phones, "frames")
        return cls(Reading.load(account), arrays.load(phones, Phones), frames)


def read_sentences(
    recordings: Sequence[Recording],
    rate: int,
    mapping: dict[str, Any],
    folder: Path,
    code: str = "",
    hear: Callable[[np.ndarray, np.ndarray], None] | None = None,
) -> Sentences:
    """Recordings without labels get theirs as TextGrids in `folder`.

    `hear` is given each recording's samples and its phones' frames, which saves reading it again.
    """
    reading = Reading()
    phone_set = PhoneSet(mapping.get("phone_set", "arpabet"), mapping.get("phones"))
    labeller = Labeller(mapping.get("dictionary"), code, reading)
    rows, frames = [], [np.empty(0, np.int32)]
    pairs = zip(recordings, stored_grids(folder, recordings), strict=True)
    for recording, grid in progress(pairs, "Recordings", len(recordings)):
        with reading.collecting():
            if not recording.labels:
                if not labeller.label(recording, grid):
                    continue
                recording = recording._replace(labels=str(grid.path), tier=None)
            audio = reading.read(recording, rate)
            reading.files[-1] |= UNLABELLED
            phones = read_phones(recording, audio, phone_set, mapping.get("time_unit"), reading)
            chosen, lengths = frames_of(phones, audio, recording.audio, reading)
            own = [
                (len(reading.files) - 1, start, end, *phone_set.classify(label)[::-1], length)
                for (start, end, label), length in zip(phones, lengths.tolist(), strict=True)
                if length
            ]
            rows += own
            if hear:
                hear(audio.samples, chosen)
            frames.append(chosen.astype(np.int32))
            reading.files[-1] |= {
                "segments": Counter(bpc for *_, bpc, _ in own),
                "speech": len(chosen) * SHIFT_SECONDS,
                "labels_digest": hashlib.sha256(repr(phones).encode()).hexdigest(),
            }
    kinds = enumerate((int, float, float, str, str, int))
    columns: list[np.ndarray] = [np.array([row[i] for row in rows], kind) for i, kind in kinds]
    return Sentences(reading, Phones(*columns), np.concatenate(frames))
