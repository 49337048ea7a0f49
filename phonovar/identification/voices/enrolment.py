"""Enrolling speakers in every condition, so that no comparison needs their audio again."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from phonovar.errors import InputError
from phonovar.features.frames import SHIFT_SECONDS
from phonovar.features.spectrum import BANDS
from phonovar.identification.voices.conditions import CONDITIONS, is_narrow
from phonovar.identification.voices.embedding import (
    ENROLLED_PIECES,
    Embed,
    Embedded,
    embedding_named,
    piece_vectors,
)
from phonovar.identification.voices.models import Models
from phonovar.identification.voices.population import likeliest_conditions
from phonovar.identification.voices.utterance import Utterance, spread
from phonovar.identification.voices.voices import NOISE_FRAMES, Voices
from phonovar.segments import Segments

MOST_SECONDS = 180  # of a speaker's speech; more changes nothing


@dataclass(frozen=True)
class Speaker:
    name: str
    spectra: Segments  # of the speech of each recording
    samples: np.ndarray  # of that speech, if an embedding is to hear it
    digests: list[str]

    @classmethod
    def of(cls, name: str, utterances: Iterable[Utterance], samples: bool = False) -> "Speaker":
        spectra, heard, digests = [], [np.empty(0, np.float32)], []
        for own in (own for own in utterances if len(own.frames)):
            spectra.append(own.spectra)
            heard += [own.samples] if samples else []
            digests.append(own.audio.digest)
        return cls(
            name, Segments.of(spectra or [np.empty((0, BANDS))]), np.concatenate(heard), digests
        )


def enrol_speakers(speakers: Iterable[Speaker], embedding: str | Embed | None = None) -> Voices:
    """One speaker at a time. If one has only the telephone band, all are compared in that."""
    embedding, embed = embedding_named(embedding)
    names, seconds, digests, noises = [], [], [], []
    models: dict[int, list[Models]] = {i: [] for i in range(len(CONDITIONS))}
    vectors: dict[int, list[np.ndarray]] = {i: [] for i in models}
    for speaker in (own for own in speakers if len(own.spectra.frames)):
        names.append(speaker.name)
        seconds.append(len(speaker.spectra.frames) * SHIFT_SECONDS)
        digests += speaker.digests
        wide = speaker.spectra.take(~is_narrow(speaker.spectra)).frames
        if 2 * len(wide) < len(speaker.spectra.frames):
            models = {i: own for i, own in models.items() if CONDITIONS[i].narrow}
        for i, own in models.items():
            spectra = speaker.spectra.frames if CONDITIONS[i].narrow else wide
            own.append(Models.enrol(i, spread(spectra, round(MOST_SECONDS / SHIFT_SECONDS))))
            if embed:
                vectors[i].append(
                    piece_vectors(embed, speaker.samples, CONDITIONS[i], ENROLLED_PIECES)
                )
        sample = Segments.of([spread(speaker.spectra.frames, NOISE_FRAMES)])
        noises.append([likeliest_conditions(sample, narrow)[0] for narrow in (False, True)])
    if not names:
        raise InputError("identification.corpus: there is no speech to enrol")
    return Voices(
        names,
        np.array(seconds),
        digests,
        {i: Models.join(models.pop(i)) for i in list(models)},
        np.quantile(noises, 0.5, axis=0, method="lower"),
        embedding,
        {i: Embedded.enrol(own, embedding) for i, own in vectors.items() if len(own) == len(names)},
        embed,
    )
