"""The enrolled speakers in rank order, for a recording of unknown speaker."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from phonovar.corpus.sets import File
from phonovar.enhanced.speech import Speech
from phonovar.enhanced.system import System
from phonovar.models.network import log_softmax
from phonovar.segments import CLASSES

CAUTION = (
    "The speaker is assumed to be one of those enrolled. A different microphone or room can "
    "decide the result. Not validated for forensic casework."
)
COLUMNS = ["rank", "speaker", "posterior", "segments", *(f"share_{bpc}" for bpc in CLASSES)]


def ranking_table(
    system: System, files: list[File], speeches: Iterable[Speech], enrolled: list[File]
) -> pd.DataFrame:
    """The ranks for each of `files`, with a note on one that is among the `enrolled` files."""
    known, rows = {file["digest"]: file["audio"] for file in enrolled}, []
    for file, speech in zip(files, speeches, strict=True):
        twin = known.get(file["digest"])
        note = (f"The same audio as the enrolled {twin}. " if twin else "") + CAUTION
        ranked = rank(system, speech) if len(speech.bpc) else [{"note": "no phone to judge by"}]
        rows += [{"recording": file["audio"], "note": note, **row} for row in ranked]
    return pd.DataFrame(rows, columns=["recording", *COLUMNS, "note"], dtype=object)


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
