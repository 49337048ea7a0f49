"""The enhanced system as a whole: training, scoring and its file."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np

from phonovar.evaluation.runs import AMOUNTS, find_runs, run_sums
from phonovar.evaluation.trials import folds
from phonovar.features.front_ends import FrontEnd
from phonovar.features.spectrum import FINE_SPECTRA
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.enhanced.calibration import Calibration
from phonovar.identification.enhanced.experts import MIXTURE, Experts
from phonovar.identification.speech import Speech
from phonovar.models.hmm import Hmm
from phonovar.models.network import Network
from phonovar.segments import Segments

VERSION = 1
HELD_OUT_ONE_IN = 5


@dataclass(frozen=True)
class EnhancedSystem:
    name: ClassVar[str] = "enhanced"
    front_end: ClassVar[FrontEnd] = FINE_SPECTRA

    speakers: np.ndarray = field(default_factory=lambda: np.empty(0, str))
    # With the calibration of one segment, and of consecutive segments' logits added up.
    fitted: tuple[Experts, Calibration, Calibration] | None = None

    def fit(self, speech: Speech) -> Self:
        """Train without every fifth sentence and calibrate on those, then train on all."""
        trials = speech.trials
        if np.count_nonzero(np.bincount(trials.speaker) >= HELD_OUT_ONE_IN) < 2:
            return replace(self, speakers=trials.speakers)
        held_out = folds(trials, HELD_OUT_ONE_IN) == 0
        tested = trials.take(held_out)
        first = Experts.fit(speech.take(~held_out))
        evidence, truth = first.evidence(speech.segments.take(held_out), tested.bpc), tested.speaker
        member = np.eye(len(trials.classes))[tested.bpc]
        fusion = Calibration.fit(evidence, tested.frames, truth, member)

        logits = fusion.logits(evidence, tested.frames, tested.bpc)
        runs = [find_runs(tested, amount) for amount in AMOUNTS]
        sums = np.concatenate([logits, *(run_sums(logits, run) for run in runs)])
        sizes = np.concatenate([np.ones(len(logits)), *(run.sizes for run in runs)])
        truths = np.concatenate([truth, *(truth[run.firsts] for run in runs)])
        pooling = Calibration.fit(sums[..., None], sizes, truths, np.ones((len(sums), 1)))
        return replace(
            self, speakers=trials.speakers, fitted=(Experts.fit(speech), fusion, pooling)
        )

    def score(self, speech: Speech) -> np.ndarray:
        return self.logits(speech.segments, speech.trials.bpc)

    def logits(self, segments: Segments, bpc: np.ndarray) -> np.ndarray:
        """Calibrated log posteriors (segments, speakers), up to a constant for each segment."""
        if not self.fitted:
            return np.full((len(segments), len(self.speakers)), np.nan)
        experts, fusion, _ = self.fitted
        return fusion.logits(experts.evidence(segments, bpc), segments.lengths, bpc)

    def pooled(self, total: np.ndarray, segments: int) -> np.ndarray:
        assert self.fitted
        return self.fitted[2].logits(total[None, :, None], np.array([segments]))

    def save(self, path: AnyPath, **more: Any) -> None:
        if self.fitted:
            experts, fusion, pooling = self.fitted
            more |= arrays.flatten(fusion, "fusion_") | arrays.flatten(pooling, "pooling_")
            more |= arrays.flatten(experts.network) | {"classes": list(experts.mixtures)}
            stacks = [Hmm.stack(models) for models in experts.mixtures.values()]
            more |= Hmm.stack(stacks).arrays if stacks else {}
        arrays.save(path, version=VERSION, speakers=self.speakers, **more)

    def load(self, path: AnyPath) -> Self:
        stored = arrays.load_versioned(path, VERSION, "saved models")
        speakers, mixtures = stored["speakers"], {}
        if "classes" not in stored:
            return replace(self, speakers=speakers, fitted=None)
        for i, bpc in enumerate(stored["classes"].tolist()):
            stack = Hmm.from_arrays(MIXTURE, stored).member(i)
            mixtures[bpc] = [stack.member(k) for k in range(len(speakers))]
        fusion, pooling = (arrays.load(path, Calibration, p) for p in ("fusion_", "pooling_"))
        experts = Experts(arrays.load(path, Network), mixtures)
        return replace(self, speakers=speakers, fitted=(experts, fusion, pooling))
