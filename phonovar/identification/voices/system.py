"""The enhanced system, which names the speaker of one phone segment.

Four experts vote: a classifier of the enrolled speakers, a mixture of all sounds, a mixture of the
segment's class, and the vectors of voice comparison.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from phonovar.errors import InputError
from phonovar.features.excitation import VOICE
from phonovar.features.front_ends import FrontEnd
from phonovar.features.spectrum import BANDS, log_power
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.speech import Speech
from phonovar.identification.voices import classifier
from phonovar.identification.voices.conditions import Condition, is_narrow
from phonovar.identification.voices.mixtures import Mixture, log_likelihoods
from phonovar.identification.voices.models import blocks, mean_vector, unit, vector_sums
from phonovar.models.network import Network
from phonovar.segments import Segments

VERSION = 2
COMPONENTS, CLASS_COMPONENTS, PASSES = 16, 8, 3
SAMPLE_FRAMES, VECTOR_FRAMES = 40_000, 4000  # at most: of all speakers, and of each
# The least cross-entropy across real and simulated sessions of `corpus: librispeech`, as
# `python -m benchmarks.voices --segments` prints them.
WEIGHTS = np.array([0.42, 0.06, 0.08, 2.5], np.float32)


@dataclass(frozen=True)
class Experts:
    narrow: np.ndarray  # whether the speech has only the telephone band
    mixtures: np.ndarray  # (speakers, components, terms), of cepstra and excitation
    class_mixtures: np.ndarray  # (classes, speakers, components, terms), of cepstra alone
    centre: np.ndarray
    vectors: np.ndarray  # (speakers, dimensions)

    @classmethod
    def fit(cls, speech: Speech) -> "Experts":
        trials, sample = speech.trials, speech.segments.spread(SAMPLE_FRAMES)
        narrow = np.array(is_narrow(spectra_of(sample)).mean() > 0.5)
        condition, classes = Condition(bool(narrow)), range(len(trials.classes))
        cepstra, both = _features(condition, sample)
        everyone = Mixture.fit(both, COMPONENTS, PASSES)
        by_class = [Mixture.fit(cepstra, CLASS_COMPONENTS, PASSES)] * len(classes)
        for i in np.unique(trials.bpc):
            sample = speech.segments.spread(SAMPLE_FRAMES, trials.bpc == i)
            cepstra = _features(condition, sample)[0]
            for _ in range(PASSES):
                by_class[i] = by_class[i].adapted(cepstra, relevance=5)

        mixtures, class_mixtures, vectors = [], [], []
        for k in range(len(trials.speakers)):
            own = speech.segments.take(trials.speaker == k)
            cepstra, both = _features(condition, own)
            bpc = trials.bpc[trials.speaker == k][own.owners]
            mixtures.append(everyone.adapted(both).coefficients)
            class_mixtures.append(
                [by_class[i].adapted(cepstra[bpc == i]).coefficients for i in classes]
            )
            vectors.append(mean_vector(condition, spectra_of(own.spread(VECTOR_FRAMES))))
        centre, each = np.mean(vectors, axis=0), np.stack(class_mixtures, axis=1)
        return cls(narrow, np.array(mixtures), each, centre, unit(vectors - centre))

    def opinions(self, segments: Segments, bpc: np.ndarray) -> list[np.ndarray]:
        """Each expert's log scores (segments, speakers)."""
        condition = Condition(bool(self.narrow))
        (cepstra, both), classes = _features(condition, segments), bpc[segments.owners]
        of_all = log_likelihoods(self.mixtures, both)
        of_class = np.empty_like(of_all)
        for i in np.unique(bpc):
            of_class[classes == i] = log_likelihoods(self.class_mixtures[i], cepstra[classes == i])
        sums = vector_sums(condition, spectra_of(segments), segments.owners)
        vectors = unit(sums - self.centre * segments.lengths[:, None].astype(np.float32))
        cosines = vectors @ self.vectors.T * segments.lengths[:, None]
        return [segments.sums(of_all), segments.sums(of_class), cosines]


@dataclass(frozen=True)
class EnhancedSystem:
    name: ClassVar[str] = "enhanced"
    front_end: ClassVar[FrontEnd] = VOICE

    speakers: np.ndarray = field(default_factory=lambda: np.empty(0, str))
    fitted: tuple[Experts, Network] | None = None

    def fit(self, speech: Speech) -> Self:
        speakers = speech.trials.speakers
        if len(np.unique(speech.trials.speaker)) < len(speakers):
            return replace(self, speakers=speakers, fitted=None)
        fitted = Experts.fit(speech), classifier.fit_classifier(speech)
        return replace(self, speakers=speakers, fitted=fitted)

    def score(self, speech: Speech) -> np.ndarray:
        scores, done = np.full((len(speech.trials), len(self.speakers)), np.nan, np.float32), 0
        for block in self.opinions(speech):
            scores[done : (done := done + len(block))] = block @ WEIGHTS
        return scores

    def opinions(self, speech: Speech) -> Iterator[np.ndarray]:
        """A few (segments, speakers, experts) at a time. Frames are alike, so n count as √n."""
        if not self.fitted:
            return
        (experts, network), done = self.fitted, 0
        for block in blocks(speech.segments):
            bpc = speech.trials.bpc[done : (done := done + len(block))]
            logs = network.log_posteriors(
                classifier.inputs(block, bpc, len(experts.class_mixtures))
            )
            sums = np.dstack([block.sums(logs), *experts.opinions(block, bpc)])
            yield (sums - sums.mean(axis=1, keepdims=True)) / np.sqrt(block.lengths)[:, None, None]

    def save(self, path: AnyPath) -> None:
        experts, network = (
            map(arrays.flatten, self.fitted, ("", "network_")) if self.fitted else ({}, {})
        )
        arrays.save(path, version=VERSION, speakers=self.speakers, **experts, **network)

    def load(self, path: AnyPath) -> Self:
        stored, fitted = arrays.load_versioned(path, VERSION, "saved models"), None
        if stored["version"] < VERSION:
            raise InputError(f"{path}: fitted to other features than this release's; fit it again")
        if "mixtures" in stored:
            fitted = arrays.load(path, Experts), arrays.load(path, Network, "network_")
        return replace(self, speakers=stored["speakers"], fitted=fitted)


def spectra_of(segments: Segments) -> Segments:
    """The mel bands alone, of this system's frames."""
    return Segments(segments.frames[:, :BANDS], segments.lengths)


def _features(condition: Condition, segments: Segments) -> tuple[np.ndarray, np.ndarray]:
    """Cepstra, alone and with the excitation. A frame's level in its sentence counts as one."""
    spectra = Segments(segments.frames[:, :BANDS].astype(np.float32), segments.lengths)
    cepstra = np.column_stack([condition.cepstra(spectra), log_power(spectra.frames)])
    return cepstra, np.hstack([cepstra, segments.frames[:, BANDS:]])
