"""Speech as a system gets it: the frames of phone segments, and their trials."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from phonovar.evaluation.trials import Trials
from phonovar.formats import arrays
from phonovar.segments import SETS, Segments


@dataclass(frozen=True)
class Speech:
    frames: np.ndarray  # the front end's rows, segment after segment
    trials: Trials
    rate: int

    @property
    def segments(self) -> Segments:
        return Segments(self.frames, self.trials.frames)

    def take(self, chosen: np.ndarray) -> "Speech":
        return Speech(self.segments.take(chosen).frames, self.trials.take(chosen), self.rate)

    def among(self, speakers: np.ndarray) -> "Speech":
        return replace(self, trials=self.trials.among(speakers))

    @classmethod
    def join(cls, parts: Sequence["Speech"]) -> "Speech":
        frames = np.concatenate([part.frames for part in parts])
        return cls(frames, Trials.join([part.trials for part in parts]), parts[0].rate)

    def save(self, path: str) -> None:
        """The frames go beside `path`, in a file that every job can map and not read."""
        arrays.save(path, self.trials, rate=self.rate)
        arrays.save_mappable(Path(path).with_suffix(".npy"), self.frames)

    @classmethod
    def load(cls, path: str) -> "Speech":
        frames = arrays.load_mapped(Path(path).with_suffix(".npy"))
        return cls(frames, arrays.load(path, Trials), int(arrays.load_array(path, "rate")))


def speech_of_set(classes: Sequence[Speech], number: int) -> Speech:
    """One set's speech, from that of each class."""
    parts = []
    for speech in classes:
        # A set's frames lie together, so they need no search.
        sets, lengths = speech.trials.set, speech.trials.frames
        own = slice(lengths[sets < number].sum(), lengths[sets <= number].sum())
        parts.append(Speech(speech.frames[own], speech.trials.take(sets == number), speech.rate))
    return Speech.join(parts)


def all_trials(classes: Sequence[Trials]) -> Trials:
    """The classes' trials as one, in the order in which systems score them."""
    return Trials.join([own.take(own.set == number) for number in SETS for own in classes])


def load_trials(paths: Iterable[str]) -> Trials:
    return all_trials([arrays.load(path, Trials) for path in paths])
