"""Trials for the tests of the evaluation."""

import numpy as np

from phonovar.evaluation.trials import Trials


def trials(speaker, seconds=0.08, sentence=0, sets=2, bpc=0, classes=("NA",), speakers=None):
    """Segments a second apart; each argument is one value for all, or one for each."""
    speaker = np.asarray(speaker)
    start, count = np.arange(len(speaker), dtype=float), speakers or speaker.max() + 1
    sentence, sets, bpc = (np.broadcast_to(v, len(speaker)) for v in (sentence, sets, bpc))
    return Trials(
        speakers=np.array([f"s{k}" for k in range(count)]),
        classes=np.array(classes),
        sentences=np.arange(sentence.max() + 1).astype(str),
        sessions=np.array([""]),
        enrolled=np.array([[r in (sets + 1) // 2] * count for r in (1, 2)]),
        scope=np.array("within one session"),
        speaker=speaker,
        bpc=bpc,
        sentence=sentence,
        session=0 * speaker,
        set=sets,
        start=start,
        end=start + seconds,
        phone=np.full(len(speaker), "N"),
        frames=np.full(len(speaker), 8),
    )
