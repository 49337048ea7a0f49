"""The enrolled speakers in rank order, for a recording of unknown speaker."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from phonovar.enhanced.speech import Speech
from phonovar.enhanced.system import System
from phonovar.models.network import log_softmax
from phonovar.segments import CLASSES

CAUTION = (
    "The speaker is assumed to be one of those enrolled. A different microphone or room can "
    "decide the result. Not validated for forensic casework."
)
COLUMNS = ["rank", "speaker", "posterior", "segments", *(f"share_{bpc}" for bpc in CLASSES)]


def rank(system: System, speech: Speech) -> Iterator[dict[str, Any]]:
    """A row for each speaker, best first.

    A class's share is its part of the first speaker's lead over that row's speaker, or in the
    first row over the second. A negative share speaks against the first.
    """
    logits = system.logits(speech).astype(np.float64)
    by_class = np.array([logits[speech.bpc == bpc].sum(axis=0) for bpc in range(len(CLASSES))])
    total = by_class.sum(axis=0)
    pooled = system.pooling.logits(total[None, :, None], np.array([len(logits)]))
    posteriors, order = np.exp(log_softmax(pooled))[0], np.argsort(-total, kind="stable")
    for place, speaker in enumerate(order):
        lead = by_class[:, order[0]] - by_class[:, order[max(place, 1)]]
        shares = (lead / (lead.sum() or np.inf)).round(4) + 0
        row = {"rank": place + 1, "speaker": system.speakers[speaker]}
        row |= {"posterior": float(f"{posteriors[speaker]:.6g}"), "segments": len(logits)}
        yield row | {f"share_{bpc}": share for bpc, share in zip(CLASSES, shares, strict=True)}
