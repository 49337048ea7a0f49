"""Reading back the classes' segments and trials, and the files of whole systems' scores."""

from collections.abc import Iterable, Sequence

import numpy as np

from phonovar.formats.arrays import load, load_all, load_array, load_mapped, save
from phonovar.identification.trials import Trials
from phonovar.segments import Segments

# Log-likelihoods of the test segments, by system and class.
Systems = dict[str, dict[str, np.ndarray]]


def load_class(trials: str, frames: str) -> tuple[Segments, Trials]:
    return Segments(load_mapped(frames), load_array(trials, "lengths")), load(trials, Trials)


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
