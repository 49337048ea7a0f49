"""A further opinion from any function that turns audio into a vector, such as Resemblyzer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import soxr

from phonovar.errors import InputError
from phonovar.formats.audio import Audio
from phonovar.formats.samples import FULL_SCALE
from phonovar.identification.voices.conditions import Condition
from phonovar.identification.voices.models import unit

RESEMBLYZER, OWN = "resemblyzer", "your own"
RATE = 16000
PIECE_SAMPLES = 25_500  # 1.6 s, on which Resemblyzer was trained
ENROLLED_PIECES, QUESTIONED_PIECES = 24, 30  # at most
TELEPHONE = (200, 350, 3200, 3900), (0, 1, 1, 0)  # gains at these frequencies
# Resemblyzer's cosines within a session: the mean for the same speaker and for another, and how
# many standard deviations lie between. Any other embedding is mapped to these.
SAME, OTHER, SEPARATION = 0.87, 0.56, 5.2

Embed = Callable[[Audio], np.ndarray]


def resemblyzer(audio: Audio) -> np.ndarray:
    """GE2E (Wan and others, 2018), with the weights that come with Resemblyzer."""
    package, encoder, torch = _resemblyzer()
    wave = package.normalize_volume(audio.samples / FULL_SCALE, -30)
    with torch.no_grad():
        return encoder(torch.from_numpy(package.wav_to_mel_spectrogram(wave)[None]))[0].numpy()


def embedding_named(embedding: str | Embed | None) -> tuple[str, Embed | None]:
    if embedding is None or callable(embedding):
        return OWN if embedding else "", embedding
    if embedding != RESEMBLYZER:
        raise InputError(f"embedding: expected {RESEMBLYZER} or a function, not {embedding!r}")
    return RESEMBLYZER, resemblyzer


def piece_vectors(embed: Embed, speech: np.ndarray, condition: Condition, most: int) -> np.ndarray:
    """Unit vectors (pieces, dimensions) of speech at RATE, spread over it, in a condition."""
    count = min(-(-len(speech) // PIECE_SAMPLES), most)
    rng, vectors = np.random.default_rng(0), []
    for start in np.linspace(0, max(len(speech) - PIECE_SAMPLES, 0), count).astype(int):
        piece = speech[start : start + PIECE_SAMPLES]
        if condition.narrow:
            hertz = np.fft.rfftfreq(len(piece), 1 / RATE)
            piece = np.fft.irfft(np.fft.rfft(piece) * np.interp(hertz, *TELEPHONE), len(piece))
        if condition.snr_db:
            level = piece.std() * 10 ** (-rng.uniform(*condition.snr_db) / 20)
            piece = piece + rng.normal(0, level, len(piece))
        vectors.append(embed(Audio(piece / max(np.abs(piece).max(), FULL_SCALE), RATE)))
    if (
        len({np.shape(v) for v in vectors}) > 1
        or np.ndim(vectors) != 2
        or not np.isfinite(vectors).all()
    ):
        raise InputError("embedding: the function must return one finite vector, always as long")
    return unit(np.array(vectors, np.float32))


def at_rate(speech: np.ndarray, rate: int) -> np.ndarray:
    return speech if rate == RATE else soxr.resample(speech, rate, RATE)


@dataclass(frozen=True)
class Embedded:
    """The speakers in one condition. A score is `offset` plus the product with a unit vector."""

    directions: np.ndarray  # (speakers, dimensions)
    offset: np.ndarray

    @classmethod
    def enrol(cls, speakers: Sequence[np.ndarray], name: str) -> "Embedded":
        """From each speaker's `piece_vectors`."""
        directions = unit(np.array([own.mean(axis=0) for own in speakers]))
        if name == RESEMBLYZER:
            return cls(directions, np.zeros(()))
        if len(speakers) < 2 or min(map(len, speakers)) < 2:
            raise InputError("embedding: to weigh your own takes two speakers with 3 s each")
        same = np.concatenate([np.vecdot(own, unit(own.sum(axis=0) - own)) for own in speakers])
        other = np.concatenate(
            [np.delete(own @ directions.T, k, axis=1).ravel() for k, own in enumerate(speakers)]
        )
        # One that tells the enrolled speakers apart less well than Resemblyzer counts for less.
        gap, spread = same.mean() - other.mean(), np.sqrt((same.var() + other.var()) / 2)
        slope = (SAME - OTHER) * max(gap, 0) / max(gap, SEPARATION * spread, 1e-3) ** 2
        middle = (same.mean() + other.mean()) / 2
        return cls(directions * slope, np.array((SAME + OTHER) / 2 - slope * middle))

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        if vectors.shape[1] != self.directions.shape[1]:
            raise InputError("embedding: not the function with which these voices were enrolled")
        return self.directions @ unit(vectors.mean(axis=0)) + self.offset


@cache
def _resemblyzer() -> tuple[Any, Any, Any]:
    try:
        import resemblyzer as package
        import torch
    except ImportError as error:
        raise InputError(
            f"the embedding {RESEMBLYZER} needs phonovar's extra `embedding`; in phonovar's "
            f'folder, run: pip install ".[embedding]" ({error})'
        ) from error
    return package, package.VoiceEncoder("cpu", verbose=False), torch
