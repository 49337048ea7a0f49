"""Enrolling and comparing the recordings of a corpus, once they have been read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from phonovar.corpus.check import wrong_phone_set
from phonovar.corpus.phone_labels import read_phones
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.reading import File, Reading
from phonovar.corpus.recordings import LEFT_OUT, Recording
from phonovar.corpus.sentences import Sentences
from phonovar.errors import InputError
from phonovar.formats.audio import Audio, read_audio
from phonovar.formats.files import AnyPath
from phonovar.identification.sets import enrolment_split
from phonovar.identification.voices.embedding import RATE, Embed
from phonovar.identification.voices.enrolment import Speaker, enrol_speakers
from phonovar.identification.voices.ranking import Comparison
from phonovar.identification.voices.utterance import Utterance
from phonovar.identification.voices.voices import Voices
from phonovar.progress import progress
from phonovar.settings import study_settings


def enrol_sentences(speakers: Sequence[Sentences], embedding: str | Embed | None = None) -> Voices:
    """From every recording of each speaker, but for later copies of the same audio."""
    rows = iter(enrolment_split([f for own in speakers for f in own.reading.files]).rows)

    def each_speaker() -> Iterator[Speaker]:
        for own in progress([own for own in speakers if own.reading.files], "Enrolling"):
            kept = [i for i in range(len(own.reading.files)) if next(rows)["sets"]]
            yield Speaker.of(
                own.reading.files[0]["speaker"], utterances(own, kept), bool(embedding)
            )

    return enrol_speakers(each_speaker(), embedding)


def comparisons(
    voices: Voices, recordings: Iterable[Recording], sentences: Sentences
) -> Iterator[Comparison]:
    """One for each recording, also for those in which no speech was found."""
    places = {(file["audio"], file["text"]): i for i, file in enumerate(sentences.reading.files)}
    reasons = {f.where: f.what for f in sentences.reading.findings if f.level == LEFT_OUT}
    for own in recordings:
        if (place := places.get((own.audio, own.text))) is None:
            yield Comparison.of_nothing(own.text, voices.speakers, reasons[own.audio])
        else:
            yield voices.comparison(next(utterances(sentences, [place])), own.text)


def utterances(sentences: Sentences, places: Iterable[int]) -> Iterator[Utterance]:
    phones = sentences.phones
    for place in places:
        own = slice(*np.searchsorted(phones.recording, [place, place + 1]))
        columns = phones.start, phones.end, phones.bpc, phones.phone
        rows = zip(*(column[own].tolist() for column in columns), strict=True)
        yield Utterance.of(_audio(sentences.reading.files[place]), rows)


def labelled(audio: Audio, labels: AnyPath, mapping: dict[str, Any]) -> Utterance:
    """`mapping` has those keys of a corpus that say how its labels are read."""
    mapping = {"audio": "{speaker}.wav", "labels": "{speaker}.lab", **mapping}
    mapping = study_settings("identification", "compare", corpus=mapping)["corpus"]
    name, reading = mapping.get("phone_set", "arpabet"), Reading()
    recording = Recording("audio", "unknown", "", labels=str(labels), tier=mapping.get("tier"))
    reading.files.append(recording._asdict())
    phone_set = PhoneSet(name, mapping.get("phones"))
    phones = read_phones(recording, audio, phone_set, mapping.get("time_unit"), reading)
    for problem in wrong_phone_set(reading.files, name):
        raise InputError(problem.what)
    return Utterance.of(audio, [(a, b, *phone_set.classify(label)) for a, b, label in phones])


def _audio(file: File) -> Audio:
    return read_audio(file["audio"], min(file["rate"], RATE), file["channel"])
