"""The comparisons with HTK and hmmlearn: the same work, timed on both sides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import speech
from benchmarks.display import progress
from benchmarks.htk import Htk
from benchmarks.htk_files import read_features
from benchmarks.measure import timed
from benchmarks.workflow import snakemake
from phonovar.config import defaults
from phonovar.features.mel import mel_cepstra
from phonovar.formats.audio import read_audio, write_audio
from phonovar.identification.decisions import decide
from phonovar.identification.experiment import run_experiment
from phonovar.identification.scores import balanced
from phonovar.identification.trials import Trials
from phonovar.models.topology import ModelType
from phonovar.segments import CLASSES, Segments
from phonovar.variance.growth import grow
from phonovar.variance.separation import repetition_percent

PASSES = 10
PER_SET = 50
# An ergodic type, as hmmlearn has no exit state.
SUBSET_CLASS, SUBSET_MODEL = "NA", "E2s3"


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    peer: str
    peer_seconds: float | None
    result: str
    peer_result: str = ""
    note: str = ""


@dataclass
class Comparisons:
    """Each public method is a phase. Models and classes are None for all of them."""

    binaries: Path
    data: Path
    spans: Path
    folder: Path
    models: list[str] | None = None
    classes: list[str] | None = None
    per_set: int = PER_SET
    cells: int | None = None

    def __post_init__(self) -> None:
        self._htk_seconds: dict[str, float] = {}
        self._htk_score = ""

    def features(self) -> list[Row]:
        paths = []
        for i, recording in enumerate(speech.used_sentences(self.data, self.per_set)):
            paths.append(self.folder / "wav" / f"{i}.wav")
            write_audio(paths[-1], read_audio(recording.audio).samples, speech.RATE)
        ours, seconds = timed(
            lambda: [mel_cepstra(read_audio(path).samples, speech.RATE) for path in paths]
        )
        htk = self._htk("features")
        theirs = map(read_features, htk.mel_cepstra(paths))
        gap = max(np.abs(a - b).max() for a, b in zip(ours, theirs, strict=True))
        self._htk_seconds["features"] = htk.total
        work = f"Mel cepstra from {len(paths):,} WAV files"
        note = "HCopy also writes its features to files; phonovar keeps them in memory"
        return [Row(work, seconds, "HCopy", htk.total, f"largest difference {gap:.1e}", "", note)]

    def identification(self) -> list[Row]:
        types = [
            ModelType.parse(name) for name in self.models or defaults()["identification"]["models"]
        ]
        htk, seconds, models = self._htk("identification"), 0.0, 0
        ours: list[float] = []
        theirs: list[float] = []
        for bpc in self.classes or CLASSES:
            progress(f"  class {bpc}")
            segments, trials = self._speech[bpc]
            for model_type in types:
                fit, spent = timed(partial(run_experiment, model_type, segments, trials, PASSES))
                ours += _scores(fit[0], trials)
                seconds, models = seconds + spent, models + trials.enrolled.sum()
            for choices in htk.identify(types, segments, trials):
                theirs += _scores(choices, trials)
        self._htk_seconds["identification"], self._htk_score = htk.total, _mean(theirs)
        work, peer = f"Training and scoring {models:,} models", "HInit, HRest, HVite"
        return [Row(work, seconds, peer, htk.total, _mean(ours), _mean(theirs), htk.account)]

    def workflow(self) -> list[Row]:
        """From audio to figures. HTK's side is the sum of the two phases above, if they ran."""
        chosen = {
            "models": self.models,
            "classes": self.classes,
            "sentences_per_set": self.per_set if self.per_set != PER_SET else None,
        }
        changes = {key: value for key, value in chosen.items() if value}
        folder = self.folder / "workflow"
        cost = snakemake(
            folder,
            ["identification"],
            {"identification": changes} if changes else {},
            ["--config", f"data_dir={self.data}"],
            examples=["public-speech.yaml"],
        )
        [path] = folder.glob("results/*/identification/scores.csv")
        scores = pd.read_csv(path).query("duration == 'ALL'").score
        note = f"{cost.wall:.1f} s of wall time on two cores, reading the audio as it is stored"
        total = sum(self._htk_seconds.values()) if len(self._htk_seconds) == 2 else None
        if total is None:
            note += "; HTK's total needs the phases features and identification"
        work = "`snakemake identification`, from audio to figures"
        return [
            Row(work, cost.cpu, "HTK in all", total, _mean(list(scores)), self._htk_score, note)
        ]

    def variance(self) -> list[Row]:
        cells, htk = speech.cells(self.spans)[: self.cells], self._htk("variance")
        grown, seconds = timed(lambda: [grow(tokens) for tokens in cells])
        shares = []
        for tokens, growth in zip(cells, grown, strict=True):
            # Growth also pays for the fit that it rejects.
            htk.fit_chains(tokens, range(2, growth.count + 2))
            shares.append(repetition_percent(tokens.frames, growth.states))
        counts = [growth.count for growth in grown]
        work = f"The variance study's {sum(counts)} fits on {len(cells)} cells"
        result = f"{np.mean(counts):.1f} states, share {np.mean(shares):.1f}%"
        return [Row(work, seconds, "HInit", htk.total, result, "", htk.account)]

    def hmmlearn(self) -> list[Row]:
        if not find_spec("hmmlearn"):
            progress("  skipped: hmmlearn is not installed")
            return []
        from benchmarks import gmmhmm

        model_type, (segments, trials) = ModelType.parse(SUBSET_MODEL), self._speech[SUBSET_CLASS]
        first = trials.replication == 1
        enrolled = trials.enrolled & [[True], [False]]
        segments, trials = segments.take(first), replace(trials.take(first), enrolled=enrolled)
        fit, seconds = timed(lambda: run_experiment(model_type, segments, trials, PASSES))
        scores, spent = timed(lambda: gmmhmm.identify(model_type, segments, trials, PASSES))
        htk = self._htk("subset")
        [choices] = htk.identify([model_type], segments, trials)
        work = f"{enrolled.sum()} models: {SUBSET_MODEL} on class {SUBSET_CLASS}, one replication"
        peers = ("hmmlearn's GMMHMM", spent, scores), ("HInit, HRest, HVite", htk.total, choices)
        ours = _mean(_scores(fit[0], trials))
        return [
            Row(work, seconds, peer, cpu, ours, _mean(_scores(theirs, trials)))
            for peer, cpu, theirs in peers
        ]

    @cached_property
    def _speech(self) -> dict[str, tuple[Segments, Trials]]:
        recordings = speech.used_sentences(self.data, self.per_set)
        return speech.phone_classes(recordings, self.folder / "labels")

    def _htk(self, name: str) -> Htk:
        return Htk(self.binaries, self.folder / "htk" / name)


def _scores(log_likelihoods: np.ndarray, trials: Trials) -> list[float]:
    """The ALL score of each replication."""
    tests = trials.tests
    credit = decide(log_likelihoods, tests.speaker).credit
    rounds = [tests.replication == replication for replication in tests.replications]
    return [balanced(credit[own], tests.speaker[own]) for own in rounds]


def _mean(scores: Sequence[float]) -> str:
    return f"score {np.mean(scores):.4f}"
