"""The files of each class's segments and trials, and of whole systems' scores."""

from collections.abc import Iterable, Sequence

import numpy as np

from phonovar.formats.arrays import load, load_all, load_array, load_mapped, save, save_mappable
from phonovar.identification.trials import Trials
from phonovar.segments import Segments

# Log-likelihoods of the test segments, by system and class.
Systems = dict[str, dict[str, np.ndarray]]


def save_class(path: str, frames: str, segments: Segments, trials: Trials) -> None:
    save(path, trials, lengths=segments.lengths)
    save_mappable(frames, segments.frames)


def load_class(path: str, frames: str) -> tuple[Segments, Trials]:
    trials, lengths = load_trials(path)
    return Segments(load_mapped(frames), lengths), trials


def load_trials(path: str) -> tuple[Trials, np.ndarray]:
    """A class's trials, and the frame count of each."""
    return load(path, Trials), load_array(path, "lengths")


def load_sets(paths: Sequence[str], classes: Sequence[str], *sets: int) -> dict[str, Trials]:
    """Each class's trials in the given sets."""
    trials = {bpc: load(path, Trials) for bpc, path in zip(classes, paths, strict=True)}
    return {bpc: own.take(np.isin(own.set, sets)) for bpc, own in trials.items()}


def save_systems(path: str, systems: Systems) -> None:
    save(path, **{f"{s}:{bpc}": v for s, own in systems.items() for bpc, v in own.items()})


def load_systems(paths: Iterable[str]) -> Systems:
    systems: Systems = {}
    for path in paths:
        for name, scores in load_all(path).items():
            system, bpc = name.split(":")
            systems.setdefault(system, {})[bpc] = scores
    return systems
