"""voices.npz: plain arrays, with a format version."""

import hashlib
from dataclasses import replace
from functools import cache

import numpy as np

from phonovar.errors import InputError
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.voices import network, population
from phonovar.identification.voices.conditions import CONDITIONS
from phonovar.identification.voices.embedding import OWN, Embed, Embedded, embedding_named
from phonovar.identification.voices.models import Models
from phonovar.identification.voices.voices import Voices

VERSION = 1


def save_voices(path: AnyPath, voices: Voices) -> None:
    named = {
        name: getattr(voices, name) for name in ("speakers", "seconds", "recorded_in", "embedding")
    }
    for i, own in voices.models.items():
        named |= {f"mixtures{i}": own.mixtures, f"vectors{i}": own.vectors}
    for i, embedded in voices.embedded.items():
        named |= arrays.flatten(embedded, f"embedded{i}_")
    digests = np.array(voices.digests, "S")
    arrays.save(path, version=VERSION, weights=_weights(), digests=digests, **named)


def load_voices(path: AnyPath, embedding: Embed | None = None) -> Voices:
    """Open what `enrol(...).save` wrote. If they were enrolled with a function, give it again.

    >>> ranking = load_voices("voices.npz").compare(read_audio("new.wav"))
    """
    stored = arrays.load_versioned(path, VERSION, "saved voices")
    try:
        if str(stored["weights"]) != _weights():
            raise InputError(f"{path}: enrolled with another release's weights; enrol them again")
        voices = _voices(stored)
    except (IndexError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not phonovar's saved voices, or damaged") from error
    if voices.embedding == OWN and not callable(embedding):
        raise InputError(
            f"{path}: enrolled with an embedding of your own; give that function to load_voices"
        )
    if embedding is not None and embedding_named(embedding)[0] != voices.embedding:
        raise InputError(f"{path}: not enrolled with that embedding")
    return replace(voices, embed=embedding_named(embedding or voices.embedding or None)[1])


def _voices(stored: dict[str, np.ndarray]) -> Voices:
    speakers, embedding = stored["speakers"].astype(str).tolist(), str(stored["embedding"])
    models, embedded, floors = {}, {}, stored["recorded_in"].astype(int).reshape(2)
    for i, condition in enumerate(CONDITIONS):
        if condition.narrow or "mixtures0" in stored:
            everyone = population.population(i)
            mixtures = _checked(
                stored[f"mixtures{i}"], len(speakers), *everyone.mixture.moments.shape
            )
            vectors = _checked(stored[f"vectors{i}"], len(speakers), len(everyone.centre))
            models[i] = Models(i, mixtures, vectors)
            if embedding:
                directions, offset = (stored[f"embedded{i}_{n}"] for n in ("directions", "offset"))
                directions = _checked(directions, len(speakers), directions.shape[1])
                embedded[i] = Embedded(directions, _checked(offset))
    if not speakers or not set(floors) <= set(range(len(CONDITIONS))):
        raise ValueError
    digests = stored["digests"].astype(str).tolist()
    return Voices(
        speakers,
        _checked(stored["seconds"], len(speakers)),
        digests,
        models,
        floors,
        embedding,
        embedded,
    )


def _checked(array: np.ndarray, *shape: int) -> np.ndarray:
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError
    return array


@cache
def _weights() -> str:
    """Voices mean nothing beside any other network or population than their own."""
    return hashlib.sha256(network.PATH.read_bytes() + population.PATH.read_bytes()).hexdigest()
