"""What a change of session costs: the same models, tested within their session and across."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from phonovar.evaluation.decisions import decide
from phonovar.evaluation.scores import balanced
from phonovar.evaluation.trials import folds
from phonovar.identification.sets import ACROSS
from phonovar.identification.speech import Speech
from phonovar.identification.systems import System, replications

COLUMNS = ["system", "bpc", "within_session_error", "across_sessions_error"]


def session_table(systems: Iterable[tuple[System, Sequence[Speech]]]) -> pd.DataFrame:
    """Train on every other sentence of a session. Without a split across sessions, no rows."""
    rows = []
    for system, classes in systems:
        for training, tests in replications(classes) if classes[0].trials.scope == ACROSS else ():
            held_out = folds(training.trials, 2) == 1
            fitted = system.fit(training.take(~held_out))
            # A speaker with one session cannot be tested across sessions, and so is in neither.
            held_out &= np.isin(training.trials.speaker, tests.trials.speaker)
            within, across = _errors(fitted, training.take(held_out)), _errors(fitted, tests)
            rows += [[system.name, bpc, within[bpc], across[bpc]] for bpc in within]
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.groupby(COLUMNS[:2], sort=False, as_index=False).mean().round(6)


def _errors(system: System, speech: Speech) -> dict[str, float]:
    speaker = speech.trials.speaker
    misses = 1 - decide(system.score(speech), speaker).credit[:, None]
    classes = speech.trials.by_class().items()
    errors = {bpc: float(balanced(misses[own], speaker[own]).mean()) for bpc, own in classes}
    return errors | {"all": float(np.mean(list(errors.values())))}
