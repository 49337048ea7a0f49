"""Bringing the speakers' segments of one class together."""

from typing import Any

import numpy as np

from phonovar.identification.trials import Trials
from phonovar.names import natural
from phonovar.segments import REPLICATIONS, SETS, Phones, Segments


def gather(
    speech: dict[str, tuple[Segments, Phones]], sets: list[dict[str, Any]]
) -> tuple[Segments, Trials]:
    """`sets` has the speaker, sentence and set of every recording, in the order of reading."""
    sentences = sorted({row["sentence"] for row in sets}, key=natural)
    rank = {sentence: i for i, sentence in enumerate(sentences)}
    own: dict[str, list[tuple[int, int]]] = {speaker: [] for speaker in speech}
    for row in sets:
        own[row["speaker"]].append((row["set"] or 0, rank[row["sentence"]]))
    present = [{number for number, _ in places} for places in own.values()]
    shared: dict[str, Any] = {
        "speakers": np.array(list(speech)),
        "sentences": np.array(sentences),
        "enrolled": np.array([[s in have for have in present] for s, _ in REPLICATIONS.values()]),
    }
    parts, trials = [], []
    for number in SETS:
        for k, (speaker, (segments, phones)) in enumerate(speech.items()):
            set_of, sentence_of = np.array(own[speaker], int).reshape(-1, 2)[phones.recording].T
            chosen = np.flatnonzero(set_of == number)
            parts.append(segments.take(chosen))
            trials.append(
                Trials(
                    **shared,
                    set=set_of[chosen].astype(np.int8),
                    speaker=np.full(len(chosen), k, np.int32),
                    sentence=sentence_of[chosen].astype(np.int32),
                    source=chosen.astype(np.int32),
                    start=phones.start[chosen],
                    end=phones.end[chosen],
                    phone=phones.phone[chosen],
                )
            )
    return Segments.join(parts), Trials.join(trials)
