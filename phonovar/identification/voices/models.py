"""The speakers' models in one condition, and the evidence that speech gives on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from phonovar.features.spectrum import BANDS
from phonovar.identification.voices import channels
from phonovar.identification.voices.conditions import CONDITIONS, Condition
from phonovar.identification.voices.mixtures import adapted_ratios
from phonovar.identification.voices.network import shipped_network
from phonovar.identification.voices.population import population
from phonovar.segments import Segments, ranges

BLOCK_FRAMES = 2000
VECTOR_FRAMES = 9000  # at most; more would not move a speaker's vector


@dataclass(frozen=True)
class Evidence:
    """Sums over the frames of each group, such as a phone, so that groups can be added up."""

    frames: np.ndarray  # (groups,)
    log_ratios: np.ndarray  # (groups, speakers): the speaker's mixture against the population's
    vectors: np.ndarray  # (groups, dimensions)

    def combined(self, members: np.ndarray) -> "Evidence":
        """For larger groups, from a mask (larger groups, groups)."""
        return Evidence(*(members.astype(np.float32) @ sums for sums in vars(self).values()))


@dataclass(frozen=True)
class Models:
    condition: int  # a place in CONDITIONS
    mixtures: np.ndarray  # (speakers, components, terms)
    vectors: np.ndarray  # (speakers, dimensions), of unit length

    @classmethod
    def enrol(cls, condition: int, spectra: np.ndarray) -> "Models":
        """One speaker, from the log spectra of their speech."""
        own, everyone = CONDITIONS[condition], population(condition)
        plain, varied = versions(own, spectra, np.random.default_rng(0))
        mixture = everyone.mixture.adapted(own.cepstra(Segments.join([plain, varied])))
        vector = mean_vector(own, plain.spread(VECTOR_FRAMES)) - everyone.centre
        return cls(condition, mixture.coefficients[None], unit(vector)[None])

    @classmethod
    def join(cls, parts: Sequence["Models"]) -> "Models":
        mixtures = np.concatenate([part.mixtures for part in parts])
        return cls(parts[0].condition, mixtures, np.concatenate([part.vectors for part in parts]))

    def evidence(self, pieces: Segments, group: np.ndarray) -> Evidence:
        """`group` numbers each frame's group. No frame hears past its own piece."""
        own, everyone = CONDITIONS[self.condition], population(self.condition)
        frames, (speakers, dimensions) = np.bincount(group), self.vectors.shape
        sums, done = np.zeros((len(frames), speakers + dimensions), np.float32), 0
        for block in blocks(pieces):
            ratios = adapted_ratios(self.mixtures, everyone.mixture, own.cepstra(block))
            heard = slice(done, done := done + len(ratios))
            groups, places = np.unique(group[heard], return_inverse=True)
            sums[groups, :speakers] += _members(places, np.arange(len(places))) @ ratios
            sums[groups, speakers:] += vector_sums(own, block, places)
        sums[:, speakers:] -= frames[:, None] * everyone.centre
        return Evidence(frames, sums[:, :speakers], sums[:, speakers:])

    def scores(self, evidence: Evidence) -> np.ndarray:
        """(groups, speakers, 2): the mixtures' mean log ratio, and the vectors' cosine."""
        ratios = evidence.log_ratios / np.maximum(evidence.frames, 1)[:, None]
        return np.stack([ratios, unit(evidence.vectors) @ self.vectors.T], axis=-1)


def versions(
    condition: Condition, spectra: np.ndarray, rng: np.random.Generator
) -> tuple[Segments, Segments]:
    """Speech in a condition: as it was recorded, and as if in other sessions."""
    power = channels.as_pieces(spectra)
    if condition.narrow:
        power *= np.exp(channels.telephones(len(power), rng))[:, None]
    plain, varied = (
        Segments(condition.imposed(own, rng).reshape(-1, BANDS), np.full(len(own), own.shape[1]))
        for own in (power, channels.in_other_sessions(power, rng))
    )
    return plain, varied


def vector_sums(condition: Condition, pieces: Segments, group: np.ndarray) -> np.ndarray:
    """The sum of the vectors of each group's frames: (groups, dimensions)."""
    hidden = (network := shipped_network()).hidden(pieces, condition.band)
    # The network's outputs come at half the rate.
    halved = ranges(2 * hidden.starts, pieces.lengths) // 2
    return network.vector_sums(_members(group, halved), hidden.frames)


def mean_vector(condition: Condition, pieces: Segments) -> np.ndarray:
    sums = [vector_sums(condition, block, 0 * block.owners)[0] for block in blocks(pieces)]
    return np.sum(sums, axis=0) / len(pieces.frames)


def _members(group: np.ndarray, place: np.ndarray) -> np.ndarray:
    """(groups, places): how many frames have each pair."""
    counts = np.zeros((group.max() + 1, place.max() + 1), np.float32)
    np.add.at(counts, (group, place), np.float32(1))
    return counts


def blocks(pieces: Segments) -> Iterator[Segments]:
    """A few pieces at a time in single precision, so that memory stays small."""
    starts = pieces.starts
    firsts = np.flatnonzero(np.diff(starts // BLOCK_FRAMES, prepend=-1))
    for start, lengths in zip(starts[firsts], np.split(pieces.lengths, firsts)[1:], strict=True):
        yield Segments(pieces.frames[start : start + lengths.sum()].astype(np.float32), lengths)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
