"""Bringing the speakers' segments of one class together."""

from typing import Any

import numpy as np

from phonovar.corpus.sets import File
from phonovar.identification.trials import Trials
from phonovar.names import natural
from phonovar.segments import REPLICATIONS, Phones, Segments


def gather(
    speech: dict[str, tuple[Segments, Phones]], files: list[File], sets: list[int]
) -> tuple[Segments, Trials]:
    """`files` holds all the speakers' recordings, and `sets` the set of each."""
    sentences = sorted({file["text"] for file in files}, key=natural)
    rank = {sentence: i for i, sentence in enumerate(sentences)}
    own: dict[str, list[tuple[int, int]]] = {speaker: [] for speaker in speech}
    for file, number in zip(files, sets, strict=True):
        own[file["speaker"]].append((number, rank[file["text"]]))
    present = [{number for number, _ in places} for places in own.values()]
    shared: dict[str, Any] = {
        "speakers": np.array(list(speech)),
        "sentences": np.array(sentences),
        "enrolled": np.array([[s in have for have in present] for s, _ in REPLICATIONS.values()]),
    }
    parts, trials = [], []
    for number in (1, 2, 3, 4):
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
