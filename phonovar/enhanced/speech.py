"""The enhanced system's data: the paper's segments, all classes together, as fine spectra."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from phonovar.features.phone_file import load_phones, load_segments
from phonovar.identification.trials import Trials
from phonovar.segments import CLASSES, Segments


@dataclass(frozen=True)
class Speech:
    segments: Segments
    bpc: np.ndarray  # of each segment, as a place in CLASSES

    def take(self, chosen: np.ndarray) -> "Speech":
        return Speech(self.segments.take(chosen), self.bpc[chosen])


def load_speech(spectra: Sequence[str], trials: dict[str, Trials]) -> Speech:
    """The given segments, class by class in their order, from each speaker's file."""
    parts = [load_segments(spectra[0], "NA").take(np.arange(0))]
    for bpc, own in trials.items():
        for number, speaker in np.unique(np.column_stack([own.set, own.speaker]), axis=0):
            source = own.source[(own.set == number) & (own.speaker == speaker)]
            parts.append(load_segments(spectra[speaker], bpc).take(source))
    places = [list(CLASSES).index(bpc) for bpc in trials]
    return Speech(Segments.join(parts), np.repeat(places, [len(own) for own in trials.values()]))


def load_recordings(spectra: str, classes: Sequence[str], count: int) -> Iterator[Speech]:
    """The segments of each recording in one file of spectra."""
    parts = [load_segments(spectra, bpc) for bpc in classes]
    places = np.repeat([list(CLASSES).index(bpc) for bpc in classes], [len(p) for p in parts])
    recording = np.concatenate([load_phones(spectra, bpc).recording for bpc in classes])
    speech = Speech(Segments.join(parts), places)
    return (speech.take(recording == i) for i in range(count))
