"""From each speaker's sentences to all speakers' segments of one class."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from phonovar.corpus.sentences import Sentences
from phonovar.evaluation.trials import Trials
from phonovar.features.front_ends import Extraction, FrontEnd
from phonovar.formats.audio import read_audio
from phonovar.identification.sets import Split
from phonovar.identification.speech import Speech
from phonovar.names import natural
from phonovar.segments import REPLICATIONS, SETS, Phones, Segments

Classes = Mapping[str, Sequence[str]]  # the members of each: broad classes, or phones


def extract(sentences: Sentences, front_end: FrontEnd, rate: int) -> np.ndarray:
    """The rows of sentences that have been read before."""
    files, phones, found = sentences.reading.files, sentences.phones, Extraction(front_end, rate)
    counts = np.bincount(phones.recording, phones.lengths, len(files)).astype(int)
    for file, own in zip(files, np.split(sentences.frames, counts.cumsum())[:-1], strict=True):
        if len(own):
            found.hear(read_audio(file["audio"], rate, file["channel"]).samples, own)
    return found.rows


def class_places(phones: Phones, classes: Classes) -> np.ndarray:
    """Each phone's place among the classes, or -1. Naming a phone overrides its broad class."""
    places = np.full(len(phones.phone), -1)
    for names in (phones.bpc, phones.phone):
        for place, members in enumerate(classes.values()):
            places[np.isin(names, members)] = place
    return places


def gather(
    speakers: Iterable[tuple[Phones, np.ndarray]],
    split: Split,
    classes: Classes,
    bpc: str,
    rate: int,
) -> Speech:
    """`speakers` has the phones and frames of each speaker, in the split's order."""
    place, by_speaker = list(classes).index(bpc), defaultdict(list)
    for row in split.rows:
        by_speaker[row["speaker"]].append(row)
    sentences = _ranks((row["sentence"], row["session"]) for row in split.rows)
    sessions = _ranks((row["session"],) for row in split.rows)
    present = [{number for row in rows for number in row["sets"]} for rows in by_speaker.values()]
    shared: dict[str, Any] = {
        "speakers": np.array(list(by_speaker)),
        "classes": np.array(list(classes)),
        "sentences": np.array([sentence for sentence, _ in sentences]),
        "sessions": np.array([session for (session,) in sessions]),
        "enrolled": np.array([[s in have for have in present] for s, _ in REPLICATIONS.values()]),
        "scope": np.array(split.scope),
    }
    parts = defaultdict(list)
    # A speaker none of whose recordings could be labelled is in no row of the split.
    spoken = ((phones, frames) for phones, frames in speakers if len(frames))
    for k, ((phones, frames), rows) in enumerate(zip(spoken, by_speaker.values(), strict=True)):
        sentence = np.array([sentences[row["sentence"], row["session"]] for row in rows], np.int32)
        session = np.array([sessions[row["session"],] for row in rows], np.int32)
        in_class = class_places(phones, classes) == place
        for number in SETS:
            in_set = np.array([number in row["sets"] for row in rows])
            own = np.flatnonzero(in_class & in_set[phones.recording])
            trials = Trials(
                **shared,
                speaker=np.full(len(own), k, np.int32),
                bpc=np.full(len(own), place, np.int16),
                sentence=sentence[phones.recording[own]],
                session=session[phones.recording[own]],
                set=np.full(len(own), number, np.int8),
                start=phones.start[own],
                end=phones.end[own],
                phone=phones.phone[own],
                frames=phones.lengths[own],
            )
            chosen = Segments(frames, phones.lengths).take(own)
            parts[number].append(Speech(chosen.frames, trials, rate))
    return Speech.join([part for number in SETS for part in parts[number]])


def _ranks(keys: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], int]:
    ordered = sorted(set(keys), key=lambda key: list(map(natural, key)))
    return {key: i for i, key in enumerate(ordered)}
