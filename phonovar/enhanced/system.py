"""The enhanced system as a whole: training, scoring and its file."""

from dataclasses import dataclass

import numpy as np

from phonovar.enhanced.calibration import Calibration
from phonovar.enhanced.experts import MIXTURE, Experts
from phonovar.enhanced.speech import Speech
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.runs import AMOUNTS, find_runs, run_sums
from phonovar.identification.trials import Trials, folds
from phonovar.models.gaussian import Gaussians
from phonovar.models.hmm import Hmm
from phonovar.models.network import Network
from phonovar.segments import CLASSES

HELD_OUT_ONE_IN = 5


@dataclass(frozen=True)
class System:
    speakers: np.ndarray  # names, in the order of the logits
    experts: Experts
    fusion: Calibration  # of one segment
    pooling: Calibration  # of consecutive segments' logits, added up

    @staticmethod
    def can_fit(trials: Trials) -> bool:
        """Whether two speakers or more have phones both to train and to calibrate on."""
        return int(np.count_nonzero(np.bincount(trials.speaker) >= HELD_OUT_ONE_IN)) >= 2

    @classmethod
    def fit(cls, speech: Speech, trials: Trials, enrolled: np.ndarray) -> "System":
        """Train without every fifth sentence and calibrate on those, then train on all."""
        speaker, count = (enrolled.cumsum() - 1)[trials.speaker], int(enrolled.sum())
        held_out = folds(trials, HELD_OUT_ONE_IN) == 0
        first = Experts.fit(speech.take(~held_out), speaker[~held_out], count)
        evidence, truth = first.evidence(speech.take(held_out)), speaker[held_out]
        frames, bpc = speech.segments.lengths[held_out], speech.bpc[held_out]
        fusion = Calibration.fit(evidence, frames, truth, np.eye(len(CLASSES))[bpc])

        logits, tested = fusion.logits(evidence, frames, bpc), trials.take(held_out)
        runs = [find_runs(tested, amount) for amount in AMOUNTS]
        sums = np.concatenate([logits, *(run_sums(logits, run) for run in runs)])
        sizes = np.concatenate([np.ones(len(logits)), *(run.sizes for run in runs)])
        truths = np.concatenate([truth, *(truth[run.firsts] for run in runs)])
        pooling = Calibration.fit(sums[..., None], sizes, truths, np.ones((len(sums), 1)))
        return cls(trials.speakers[enrolled], Experts.fit(speech, speaker, count), fusion, pooling)

    def logits(self, speech: Speech) -> np.ndarray:
        """Calibrated log posteriors (segments, speakers), up to a constant for each segment."""
        return self.fusion.logits(
            self.experts.evidence(speech), speech.segments.lengths, speech.bpc
        )

    def save(self, path: AnyPath, **more: np.ndarray) -> None:
        more |= arrays.flatten(self.fusion, "fusion_") | arrays.flatten(self.pooling, "pooling_")
        for bpc, models in self.experts.mixtures.items():
            stack = Hmm.stack(models).arrays
            more |= {f"{list(CLASSES)[bpc]}_{name}": value for name, value in stack.items()}
        classes = np.array(list(self.experts.mixtures), int)
        arrays.save(path, self.experts.network, speakers=self.speakers, classes=classes, **more)

    @classmethod
    def load(cls, path: AnyPath) -> "System":
        speakers, mixtures = arrays.load_array(path, "speakers"), {}
        for bpc in arrays.load_array(path, "classes").tolist():
            prefix = f"{list(CLASSES)[bpc]}_"
            parts = (arrays.load_array(path, prefix + name) for name in ("transitions", "weights"))
            stack = Hmm(MIXTURE, next(parts), next(parts), arrays.load(path, Gaussians, prefix))
            mixtures[bpc] = [stack.member(k) for k in range(len(speakers))]
        fusion, pooling = (arrays.load(path, Calibration, p) for p in ("fusion_", "pooling_"))
        return cls(speakers, Experts(arrays.load(path, Network), mixtures), fusion, pooling)
