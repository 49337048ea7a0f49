"""The second paper's proposal: a type for each class and duration class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from phonovar.evaluation.scores import balanced, duration_limits, duration_of, duration_spans
from phonovar.evaluation.trials import Trials
from phonovar.features.front_ends import FrontEnd
from phonovar.formats.files import AnyPath, read_json, write_json
from phonovar.identification.speech import Speech
from phonovar.identification.systems import System, held_out_credit

SINGLE, PER_CLASS, PROPOSAL = "best single type", "best type for each class", "proposal"
COLUMNS = "system bpc duration from_seconds to_seconds model held_out_score".split()


@dataclass(frozen=True)
class Proposal:
    """Chooses among `types` on held-out training speech. Its two baselines go by their names."""

    types: Sequence[System]
    threshold: float = 1.0
    name: str = PROPOSAL
    choices: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)

    @property
    def front_end(self) -> FrontEnd:
        return self.types[0].front_end

    def fit(self, speech: Speech) -> Self:
        credits = {system.name: held_out_credit(system, speech) for system in self.types}
        choices = choose_types(speech.trials, credits, self.threshold).query("system == @self.name")
        chosen = [system.fit(speech) for system in self.types if system.name in set(choices.model)]
        return replace(self, types=chosen or self.types, choices=choices)

    def score(self, speech: Speech) -> np.ndarray:
        types = {system.name: system for system in self.types}
        return apply_choices(self.choices, speech.trials, lambda name: types[name].score(speech))

    def save(self, path: AnyPath) -> None:
        """The chosen types go beside `path`."""
        write_json(path, self.choices.map(str, na_action="ignore").fillna("").to_dict("list"))
        for system in self._chosen(self.choices):
            system.save(_beside(path, system))

    def load(self, path: AnyPath) -> Self:
        choices = pd.DataFrame(read_json(path)).replace("", None)
        choices = choices.astype(dict.fromkeys(["from_seconds", "to_seconds"], float))
        chosen = [system.load(_beside(path, system)) for system in self._chosen(choices)]
        return replace(self, types=chosen or self.types, choices=choices)

    def _chosen(self, choices: pd.DataFrame) -> list[System]:
        return [system for system in self.types if system.name in set(choices.model)]


def choose_types(
    training: Trials, credits: Mapping[str, np.ndarray], threshold: float
) -> pd.DataFrame:
    """The choices of the proposal and its baselines, from each type's held-out credit on one set.

    Where a duration class has no segments, or no type suits all classes, the class's best serves.
    """
    models, table = list(credits), np.column_stack(list(credits.values()))
    classes = training.by_class()
    overall = {bpc: balanced(table[own], training.speaker[own]) for bpc, own in classes.items()}
    single = np.mean(list(overall.values()), axis=0)
    rows: list[list[Any]] = []
    for bpc, own in classes.items():
        limits = duration_limits(training.seconds[own], threshold)
        for duration, span in duration_spans(*limits).items():
            part = own & (duration_of(training.seconds, *limits) == duration)
            by_duration = balanced(table[part], training.speaker[part])
            bases = {SINGLE: single, PER_CLASS: overall[bpc], PROPOSAL: by_duration}
            for system, basis in bases.items():
                basis = overall[bpc] if np.isnan(basis).all() else basis
                best = None if np.isnan(basis).all() else int(np.nanargmax(basis))
                choice = [None, None] if best is None else [models[best], basis[best]]
                rows.append([system, bpc, duration, *span, *choice])
    return pd.DataFrame(rows, columns=COLUMNS)


def apply_choices(
    choices: pd.DataFrame, tests: Trials, scores_of: Callable[[str], np.ndarray]
) -> np.ndarray:
    """Each segment's scores under the type that one system chose for it."""
    scores = np.full((len(tests), len(tests.speakers)), np.nan, np.float32)
    medium = choices[choices.duration == "MED"].set_index("bpc").loc[tests.classes]
    limits = medium[["from_seconds", "to_seconds"]].to_numpy(float)[tests.bpc].T
    durations, classes = duration_of(tests.seconds, *limits), tests.by_class()
    for model, own in choices.groupby("model"):
        cells = zip(own.bpc, own.duration, strict=True)
        chosen = np.any([classes[bpc] & (durations == duration) for bpc, duration in cells], axis=0)
        scores[chosen] = scores_of(str(model))[chosen]
    return scores


def propose(
    trials: Trials,
    credits: Mapping[str, np.ndarray],
    scores_of: Callable[[str], np.ndarray],
    threshold: float,
) -> tuple[pd.DataFrame, dict[str, np.ndarray]]:
    """choices.csv and the three systems' scores, from types that have been through both
    replications already.
    """
    training, tests, tables, scores = trials.training, trials.tests, [], {}
    for system in (SINGLE, PER_CLASS, PROPOSAL):
        scores[system] = np.empty((len(tests), len(tests.speakers)), np.float32)
        for r in trials.replications:
            own, tested = training.replication == r, tests.replication == r
            held_out = {model: credit[own] for model, credit in credits.items()}
            choices = choose_types(training.take(own), held_out, threshold)
            choices = choices[choices.system == system]
            scores[system][tested] = apply_choices(choices, tests, scores_of)[tested]
            tables.append(choices.assign(replication=r)[["system", "replication", *COLUMNS[1:]]])
    return pd.concat(tables).replace(np.inf, np.nan).round(6), scores


def _beside(path: AnyPath, system: System) -> Path:
    return Path(path).with_suffix(f".{system.name}.npz")
