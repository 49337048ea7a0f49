"""The second paper's system: an HMM of one type for each speaker and class."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from phonovar.evaluation.trials import Trials
from phonovar.features.front_ends import MFCC, FrontEnd
from phonovar.formats import arrays
from phonovar.formats.files import AnyPath
from phonovar.identification.speech import Speech
from phonovar.models.hmm import Hmm, score
from phonovar.models.topology import ModelType
from phonovar.models.training import PASSES, train

VERSION = 1


@dataclass(frozen=True)
class HmmSystem:
    """A type such as V1f or L3s321, on the paper's front end or on another.

    If one speaker has too little data in a class, nobody has a model of it: a contest without
    that speaker would be another, easier one.

    >>> scores = identify(sentences, models=[HmmSystem("V8", passes=20)])
    """

    model: str
    front_end: FrontEnd = MFCC
    passes: int = PASSES
    speakers: np.ndarray = field(default_factory=lambda: np.empty(0, str), repr=False)
    hmms: dict[int, list[Hmm]] = field(default_factory=dict, repr=False)  # by class and speaker
    untrained: np.ndarray = field(default_factory=lambda: np.empty((0, 0), bool), repr=False)

    def __post_init__(self) -> None:
        ModelType.parse(self.model)

    @property
    def name(self) -> str:
        return self.model + ("" if self.front_end == MFCC else f" on {self.front_end.name}")

    def fit(self, speech: Speech) -> Self:
        trials, segments, hmms, untrained = speech.trials, speech.segments, {}, []
        for bpc, own in enumerate(trials.by_class().values()):
            in_class, speaker = segments.take(own), trials.speaker[own]
            sets = [in_class.take(speaker == k) for k in range(len(trials.speakers))]
            models = train(ModelType.parse(self.model), sets, self.passes)
            untrained.append([model is None for model in models])
            if all(models):
                hmms[bpc] = [model for model in models if model]
        return replace(self, speakers=trials.speakers, hmms=hmms, untrained=np.array(untrained))

    def score(self, speech: Speech) -> np.ndarray:
        """Viterbi log-likelihoods."""
        scores = np.full((len(speech.trials), len(self.speakers)), np.nan, np.float32)
        for bpc, models in self.hmms.items():
            own = speech.trials.bpc == bpc
            scores[own] = score(models, speech.segments.take(own))
        return scores

    def shortfall(self, training: Trials) -> Iterator[dict[str, Any]]:
        """What the fit could not use in each class."""
        short = training.frames < ModelType.parse(self.model).shortest
        for (bpc, own), untrained in zip(training.by_class().items(), self.untrained, strict=True):
            counts = {"segments": own.sum(), "too_short": (own & short).sum()}
            yield {"bpc": bpc, **counts, "too_little_data": "; ".join(self.speakers[untrained])}

    def save(self, path: AnyPath) -> None:
        named = {"model": self.model, "speakers": self.speakers, "untrained": self.untrained}
        stacks = Hmm.stack([Hmm.stack(own) for own in self.hmms.values()]) if self.hmms else None
        arrays.save(path, version=VERSION, **named, **stacks.arrays if stacks else {})

    def load(self, path: AnyPath) -> Self:
        stored = arrays.load_versioned(path, VERSION, "saved models")
        model, speakers, untrained = str(stored["model"]), stored["speakers"], stored["untrained"]
        hmms = {}
        for i, bpc in enumerate(np.flatnonzero(~untrained.any(axis=1)).tolist()):
            stack = Hmm.from_arrays(ModelType.parse(model), stored).member(i)
            hmms[bpc] = [stack.member(k) for k in range(len(speakers))]
        return replace(self, model=model, speakers=speakers, hmms=hmms, untrained=untrained)
