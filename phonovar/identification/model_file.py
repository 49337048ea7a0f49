"""The file of one class and type: its models, and what they made of the test segments."""

import numpy as np

from phonovar.formats.arrays import load, load_array, save
from phonovar.identification.decisions import Decisions
from phonovar.identification.experiment import Training
from phonovar.models.hmm import Hmm


def save_models(
    path: str, models: dict[int, Hmm], training: Training, scores: np.ndarray, decisions: Decisions
) -> None:
    """`models` has a stack for each replication."""
    parameters = {f"{name}{r}": v for r, hmm in models.items() for name, v in hmm.arrays.items()}
    save(path, decisions, training, log_likelihoods=scores, **parameters)


def load_decisions(path: str) -> Decisions:
    return load(path, Decisions)


def load_training(path: str) -> Training:
    return load(path, Training)


def load_log_likelihoods(path: str) -> np.ndarray:
    return load_array(path, "log_likelihoods")
