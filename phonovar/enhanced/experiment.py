"""The enhanced system in the second paper's experiment, and trained for unknown speakers."""

from collections.abc import Sequence

import numpy as np

from phonovar.enhanced.speech import load_speech
from phonovar.enhanced.system import System
from phonovar.identification.trials import Trials


def enrol(spectra: Sequence[str], training: dict[str, Trials]) -> System | None:
    """A system for the speakers of the training sets, unless those hold too few phones."""
    joined = Trials.join(list(training.values()))
    if not System.can_fit(joined):
        return None
    enrolled = joined.enrolled[np.unique(joined.replication) - 1].any(axis=0)
    return System.fit(load_speech(spectra, training), joined, enrolled)


def score_tests(
    system: System | None, spectra: Sequence[str], tests: dict[str, Trials]
) -> dict[str, np.ndarray]:
    """Each class's logits (segments, speakers), with NaN for a speaker who has no model."""
    scores = {}
    for bpc, own in tests.items():
        scores[bpc] = np.full((len(own), len(own.speakers)), np.nan, np.float32)
        if system:
            enrolled = np.isin(own.speakers, system.speakers)
            scores[bpc][:, enrolled] = system.logits(load_speech(spectra, {bpc: own}))
    return scores
