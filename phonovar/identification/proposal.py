"""The second paper's proposal: a type for each class and duration class."""

from typing import Any

import numpy as np
import pandas as pd

from phonovar.identification.model_file import load_log_likelihoods
from phonovar.identification.results import ClassResult
from phonovar.identification.scores import (
    balanced,
    duration_classes,
    duration_limits,
    duration_spans,
)
from phonovar.identification.store import Systems
from phonovar.identification.trials import Trials

SINGLE, PER_CLASS, PROPOSAL = "best single type", "best type for each class", "proposal"
COLUMNS = "system replication bpc duration from_seconds to_seconds model held_out_score".split()


def choose_types(
    training: dict[str, Trials], credits: dict[str, np.ndarray], models: list[str], threshold: float
) -> pd.DataFrame:
    """Each system's type for each class and duration class, from held-out credit (segments, types).

    Where a duration class has no segments, or no type suits all classes, the class's best serves.
    """
    rows: list[list[Any]] = []
    for replication in next(iter(training.values())).replications:
        overall, by_duration, spans = {}, {}, {}
        for bpc, trials in training.items():
            own = trials.replication == replication
            classes = duration_classes(trials, threshold)
            limits = duration_limits(trials.seconds[own], threshold)
            overall[bpc] = _scores(credits[bpc], trials, own)
            for duration, span in duration_spans(*limits).items():
                scores = _scores(credits[bpc], trials, own & (classes == duration))
                by_duration[bpc, duration], spans[bpc, duration] = scores, span
        single = np.mean(list(overall.values()), axis=0)
        for (bpc, duration), scores in by_duration.items():
            for system, basis in {
                SINGLE: single,
                PER_CLASS: overall[bpc],
                PROPOSAL: scores,
            }.items():
                basis = overall[bpc] if np.isnan(basis).all() else basis
                best = None if np.isnan(basis).all() else int(np.nanargmax(basis))
                choice = [None, None] if best is None else [models[best], basis[best]]
                rows.append([system, replication, bpc, duration, *spans[bpc, duration], *choice])
    table = pd.DataFrame(rows, columns=COLUMNS).replace(np.inf, np.nan).round(6)
    return table.sort_values(
        "system", kind="stable", key=lambda names: pd.Series(names.factorize()[0])
    )


def chosen_systems(
    choices: pd.DataFrame, results: dict[str, ClassResult], threshold: float
) -> Systems:
    """The log-likelihoods of the test segments under each system's choices."""
    systems: Systems = {}
    for (system, bpc), own in choices.groupby(["system", "bpc"], sort=False):
        result = results[bpc]
        scores = {
            model: load_log_likelihoods(result.paths[model]) for model in set(own.model.dropna())
        }
        systems.setdefault(system, {})[bpc] = apply_choices(own, result.trials, threshold, scores)
    return systems


def apply_choices(
    choices: pd.DataFrame, trials: Trials, threshold: float, scores: dict[str, np.ndarray]
) -> np.ndarray:
    """Log-likelihoods of one class's test segments under one system's choices for that class."""
    tests = trials.tests
    classes = duration_classes(tests, threshold, basis=trials.training)
    log_likelihoods = np.full((len(tests), len(tests.speakers)), np.nan, np.float32)
    for choice in choices.dropna(subset="model").itertuples():
        own = (tests.replication == choice.replication) & (classes == choice.duration)
        log_likelihoods[own] = scores[str(choice.model)][own]
    return log_likelihoods


def _scores(credits: np.ndarray, trials: Trials, chosen: np.ndarray) -> np.ndarray:
    return np.array([balanced(column, trials.speaker[chosen]) for column in credits[chosen].T])
