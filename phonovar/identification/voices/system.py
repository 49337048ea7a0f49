"""The enhanced system, which names the speaker of one phone segment.

Four experts vote: a classifier that also hears the training speech as if in other sessions, a
mixture of all sounds, a mixture of the segment's class, and the vectors of voice comparison.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from phonovar.features.front_ends import FrontEnd
from phonovar.features.spectrum import BANDS, SPECTRA, log_power
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.speech import Speech
from phonovar.identification.voices.conditions import Condition, is_narrow
from phonovar.identification.voices.mixtures import Mixture, log_likelihoods
from phonovar.identification.voices.models import blocks, frame_vectors, mean_vector, unit, versions
from phonovar.models.network import Network, train_network
from phonovar.segments import Segments

VERSION = 1
COMPONENTS, CLASS_COMPONENTS, PASSES, BACKGROUND_FRAMES = 16, 8, 3, 40_000
# The least cross-entropy across real and simulated sessions of `corpus: librispeech`.
WEIGHTS = np.array([0.11, 0.11, 0.11, 2], np.float32)


@dataclass(frozen=True)
class Experts:
    narrow: np.ndarray  # whether the speech has only the telephone band
    mixtures: np.ndarray  # (speakers, components, terms)
    class_mixtures: np.ndarray  # (classes, speakers, components, terms)
    centre: np.ndarray
    vectors: np.ndarray  # (speakers, dimensions)

    @classmethod
    def fit(cls, speech: Speech) -> "Experts":
        trials, segments = speech.trials, speech.segments
        narrow = np.array(is_narrow(segments).mean() > 0.5)
        condition, sample = Condition(bool(narrow)), np.zeros(len(trials), bool)
        sample[:: len(segments.frames) // BACKGROUND_FRAMES + 1] = True
        speakers = [trials.speaker == k for k in range(len(trials.speakers))]

        def cepstra(chosen: np.ndarray) -> np.ndarray:
            parts = [_cepstra(condition, own) for own in blocks(segments.take(chosen))]
            return np.vstack(parts) if parts else np.empty((0, 0))

        def adapted(everyone: Mixture, sounds: np.ndarray | bool) -> np.ndarray:
            return np.array(
                [everyone.adapted(cepstra(own & sounds)).coefficients for own in speakers]
            )

        mixtures = adapted(Mixture.fit(cepstra(sample), COMPONENTS, PASSES), True)
        general, by_class = Mixture.fit(cepstra(sample), CLASS_COMPONENTS, PASSES), []
        for sounds in trials.by_class().values():
            everyone, frames = general, cepstra(sample & sounds)
            for _ in range(PASSES):
                everyone = everyone.adapted(frames, relevance=5)
            by_class.append(adapted(everyone, sounds))
        vectors = np.array([mean_vector(condition, segments.take(own)) for own in speakers])
        centre = vectors.mean(axis=0)
        return cls(narrow, mixtures, np.array(by_class), centre, unit(vectors - centre))

    def opinions(self, segments: Segments, bpc: np.ndarray) -> list[np.ndarray]:
        """Each expert's log scores (segments, speakers)."""
        condition = Condition(bool(self.narrow))
        cepstra, classes = _cepstra(condition, segments), bpc[segments.owners]
        of_all = log_likelihoods(self.mixtures, cepstra)
        of_class = np.empty_like(of_all)
        for i in np.unique(bpc):
            of_class[classes == i] = log_likelihoods(self.class_mixtures[i], cepstra[classes == i])
        vectors = unit(segments.sums(frame_vectors(condition, segments) - self.centre))
        cosines = vectors @ self.vectors.T * segments.lengths[:, None]
        return [segments.sums(of_all), segments.sums(of_class), cosines]


@dataclass(frozen=True)
class EnhancedSystem:
    name: ClassVar[str] = "enhanced"
    front_end: ClassVar[FrontEnd] = SPECTRA

    speakers: np.ndarray = field(default_factory=lambda: np.empty(0, str))
    fitted: tuple[Experts, Network] | None = None

    def fit(self, speech: Speech) -> Self:
        trials, rng = speech.trials, np.random.default_rng(0)
        shape = len(trials.classes), len(trials.speakers)
        if len(np.unique(trials.speaker)) < len(trials.speakers):
            return replace(self, speakers=trials.speakers, fitted=None)
        inputs, owners = (
            np.empty((2, len(speech.frames), BANDS + 2), np.float16),
            speech.segments.owners,
        )
        for own in (trials.speaker[owners] == k for k in range(len(trials.speakers))):
            for heard, version in zip(
                inputs, versions(Condition(False), speech.frames[own], rng), strict=True
            ):
                heard[own] = _shapes(version.frames[: own.sum()])
        bpc, speaker = np.tile(trials.bpc[owners], 2), np.tile(trials.speaker[owners], 2)
        network = train_network(inputs.reshape(len(bpc), -1), bpc, speaker, shape)
        return replace(self, speakers=trials.speakers, fitted=(Experts.fit(speech), network))

    def score(self, speech: Speech) -> np.ndarray:
        scores, done = np.full((len(speech.trials), len(self.speakers)), np.nan, np.float32), 0
        for block in blocks(speech.segments) if self.fitted else ():
            own = slice(done, done := done + len(block))
            scores[own] = self.opinions(block, speech.trials.bpc[own]) @ WEIGHTS
        return scores

    def opinions(self, segments: Segments, bpc: np.ndarray) -> np.ndarray:
        """(segments, speakers, experts). Neighbours are alike, so n frames count as √n."""
        assert self.fitted
        experts, network = self.fitted
        logs = network.log_posteriors(_shapes(segments.frames), bpc[segments.owners])
        sums = np.dstack([segments.sums(logs), *experts.opinions(segments, bpc)])
        return (sums - sums.mean(axis=1, keepdims=True)) / np.sqrt(segments.lengths)[:, None, None]

    def save(self, path: AnyPath) -> None:
        experts, network = (
            map(arrays.flatten, self.fitted, ("", "network_")) if self.fitted else ({}, {})
        )
        arrays.save(path, version=VERSION, speakers=self.speakers, **experts, **network)

    def load(self, path: AnyPath) -> Self:
        stored, fitted = arrays.load_versioned(path, VERSION, "saved models"), None
        if "mixtures" in stored:
            fitted = arrays.load(path, Experts), arrays.load(path, Network, "network_")
        return replace(self, speakers=stored["speakers"], fitted=fitted)


def _cepstra(condition: Condition, segments: Segments) -> np.ndarray:
    """A sentence has a loudest frame, so here a frame's level says something too."""
    return np.column_stack([condition.cepstra(segments), log_power(segments.frames)])


def _shapes(spectra: np.ndarray) -> np.ndarray:
    means = spectra.mean(axis=1, keepdims=True)
    return np.column_stack([spectra - means, means, log_power(spectra)])
