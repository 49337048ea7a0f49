"""The system's two judges of a segment: adapted mixtures, and a network shared by all classes."""

from dataclasses import dataclass

import numpy as np

from phonovar.features.spectrum import fine_cepstra
from phonovar.identification.speech import Speech
from phonovar.models.adaptation import adapt
from phonovar.models.hmm import Hmm, score
from phonovar.models.network import Network, train_network
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segments import Segments

MIXTURE = ModelType.parse("V4f")
BACKGROUND_PASSES = 4
BACKGROUND_FRAMES = 10_000
BLOCK_SEGMENTS = 5_000


@dataclass(frozen=True)
class Experts:
    network: Network
    mixtures: dict[int, list[Hmm]]  # by class and speaker; a class with too little data has none

    @classmethod
    def fit(cls, speech: Speech) -> "Experts":
        segments, trials, mixtures = speech.segments, speech.trials, {}
        speakers = len(trials.speakers)
        for bpc in np.unique(trials.bpc).tolist():
            own = trials.bpc == bpc
            sets = [_cepstra(segments, own & (trials.speaker == k)) for k in range(speakers)]
            step = segments.lengths[own].sum() // BACKGROUND_FRAMES + 1
            sample = _cepstra(segments, np.flatnonzero(own)[::step])
            if background := train(MIXTURE, [sample], BACKGROUND_PASSES)[0]:
                mixtures[bpc] = adapt(background, sets)
        owners, shape = segments.owners, (len(trials.classes), speakers)
        network = train_network(segments.frames, trials.bpc[owners], trials.speaker[owners], shape)
        return cls(network, mixtures)

    def evidence(self, segments: Segments, classes: np.ndarray) -> np.ndarray:
        """Each expert's log score (segments, speakers, 2), from the segment's own frames alone."""
        evidence = np.zeros((len(segments), len(self.network.last_bias), 2), np.float32)
        for start in range(0, len(evidence), BLOCK_SEGMENTS):
            block = evidence[start : start + BLOCK_SEGMENTS]
            chosen = np.arange(start, start + len(block))
            part, own = segments.take(chosen), classes[chosen]
            block[..., 0] = part.sums(self.network.log_posteriors(part.frames, own[part.owners]))
            for bpc, models in self.mixtures.items():
                block[own == bpc, :, 1] = score(models, _cepstra(part, own == bpc))
            block -= block.max(axis=1, keepdims=True)
        return evidence


def _cepstra(segments: Segments, chosen: np.ndarray) -> Segments:
    segments = segments.take(chosen)
    return Segments(fine_cepstra(segments.frames), segments.lengths)
