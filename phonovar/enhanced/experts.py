"""The system's two judges of a segment: adapted mixtures, and a network shared by all classes."""

from dataclasses import dataclass

import numpy as np

from phonovar.enhanced.speech import Speech
from phonovar.features.spectrum import fine_cepstra
from phonovar.models.adaptation import adapt
from phonovar.models.hmm import Hmm, score
from phonovar.models.network import Network, train_network
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segments import CLASSES, Segments

MIXTURE = ModelType.parse("V4f")
BACKGROUND_PASSES = 4
BACKGROUND_FRAMES = 10_000
BLOCK_SEGMENTS = 5_000


@dataclass(frozen=True)
class Experts:
    network: Network
    mixtures: dict[int, list[Hmm]]  # by class and speaker; a class with too little data has none

    @classmethod
    def fit(cls, speech: Speech, speaker: np.ndarray, speakers: int) -> "Experts":
        mixtures = {}
        for bpc in np.unique(speech.bpc).tolist():
            own = speech.bpc == bpc
            sets = [_cepstra(speech, own & (speaker == k)) for k in range(speakers)]
            step = speech.segments.lengths[own].sum() // BACKGROUND_FRAMES + 1
            sample = _cepstra(speech, np.flatnonzero(own)[::step])
            if background := train(MIXTURE, [sample], BACKGROUND_PASSES)[0]:
                mixtures[bpc] = adapt(background, sets)
        owners = speech.segments.owners
        shape = len(CLASSES), speakers
        network = train_network(speech.segments.frames, speech.bpc[owners], speaker[owners], shape)
        return cls(network, mixtures)

    def evidence(self, speech: Speech) -> np.ndarray:
        """Each expert's log score (segments, speakers, 2), from the segment's own frames alone."""
        evidence = np.zeros((len(speech.bpc), len(self.network.last_bias), 2), np.float32)
        for start in range(0, len(evidence), BLOCK_SEGMENTS):
            block = evidence[start : start + BLOCK_SEGMENTS]
            part = speech.take(np.arange(start, start + len(block)))
            segments = part.segments
            by_frame = self.network.log_posteriors(segments.frames, part.bpc[segments.owners])
            block[..., 0] = segments.sums(by_frame)
            for bpc, models in self.mixtures.items():
                block[part.bpc == bpc, :, 1] = score(models, _cepstra(part, part.bpc == bpc))
            block -= block.max(axis=1, keepdims=True)
        return evidence


def _cepstra(speech: Speech, chosen: np.ndarray) -> Segments:
    segments = speech.segments.take(chosen)
    return Segments(fine_cepstra(segments.frames), segments.lengths)
