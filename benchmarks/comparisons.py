"""The comparisons with HTK and hmmlearn: the same work, timed on both sides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import speech
from benchmarks.display import Row, progress
from benchmarks.htk import Htk
from benchmarks.htk_files import read_features
from benchmarks.measure import timed
from benchmarks.workflow import RESULTS, snakemake
from phonovar.evaluation.results import Results
from phonovar.evaluation.score_rows import score_rows
from phonovar.evaluation.trials import Trials
from phonovar.features.front_ends import MFCC
from phonovar.features.mel import mel_cepstra
from phonovar.formats.audio import read_audio, write_audio
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import Speech, all_trials
from phonovar.identification.study import Study
from phonovar.identification.systems import replicate
from phonovar.models.topology import ModelType
from phonovar.settings import defaults
from phonovar.variance.growth import grow
from phonovar.variance.separation import repetition_percent

PASSES = 10
PER_SET = 50
# An ergodic type, as hmmlearn has no exit state.
SUBSET_CLASS, SUBSET_MODEL = "NA", "E2s3"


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
        paths, rate = [], self._study.rate
        for i, row in enumerate(row for row in self._study.split.rows if row["sets"]):
            paths.append(self.folder / "wav" / f"{i}.wav")
            write_audio(paths[-1], read_audio(row["audio"]).samples, rate)
        ours, seconds = timed(lambda: [mel_cepstra(read_audio(p).samples, rate) for p in paths])
        htk = self._htk("features")
        theirs = map(read_features, htk.mel_cepstra(paths))
        gap = max(np.abs(a - b).max() for a, b in zip(ours, theirs, strict=True))
        self._htk_seconds["features"] = htk.total
        work = f"Mel cepstra from {len(paths):,} WAV files"
        note = "HCopy also writes its features to files; phonovar keeps them in memory"
        return [Row(work, seconds, "HCopy", htk.total, f"largest difference {gap:.1e}", "", note)]

    def identification(self) -> list[Row]:
        names, htk = (
            self.models or defaults()["identification"]["models"],
            self._htk("identification"),
        )
        classes, tests = (
            list(self._speech.values()),
            all_trials([s.trials for s in self._speech.values()]).tests,
        )
        fits, seconds = timed(lambda: [replicate(HmmSystem(name), classes)[0] for name in names])
        ours = [score for fit in fits for score in _scores(fit, tests)]
        theirs: list[float] = []
        for bpc, own in self._speech.items():
            progress(f"  class {bpc}")
            for choices in htk.identify(
                list(map(ModelType.parse, names)), own.segments, own.trials
            ):
                theirs += _scores(choices, own.trials.tests)
        models = len(names) * len(classes) * tests.enrolled.sum()
        self._htk_seconds["identification"], self._htk_score = htk.total, _mean(theirs)
        work, peer = f"Training and scoring {models:,} models", "HInit, HRest, HVite"
        return [Row(work, seconds, peer, htk.total, _mean(ours), _mean(theirs), htk.account)]

    def workflow(self) -> list[Row]:
        """From audio to figures. HTK's side is the sum of the two phases above, if they ran."""
        chosen = {"models": self.models, "classes": self.classes}
        study = {"corpus": "vcc2016", "sentences_per_set": self.per_set}
        study |= {key: value for key, value in chosen.items() if value}
        config, folder = {"data_dir": str(self.data), "identification": study}, self.folder / "run"
        cost = snakemake(folder, ["identification"], config)
        path = folder / RESULTS / "identification/scores.csv"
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

        model_type, own = ModelType.parse(SUBSET_MODEL), self._speech[SUBSET_CLASS]
        own, enrolled = (
            own.take(own.trials.replication == 1),
            own.trials.enrolled & [[True], [False]],
        )
        own = replace(own, trials=replace(own.trials, enrolled=enrolled))
        segments, trials = own.segments, own.trials
        fit, seconds = timed(lambda: replicate(HmmSystem(SUBSET_MODEL), [own]))
        scores, spent = timed(lambda: gmmhmm.identify(model_type, segments, trials, PASSES))
        htk = self._htk("subset")
        [choices] = htk.identify([model_type], segments, trials)
        work = f"{enrolled.sum()} models: {SUBSET_MODEL} on class {SUBSET_CLASS}, one replication"
        peers = ("hmmlearn's GMMHMM", spent, scores), ("HInit, HRest, HVite", htk.total, choices)
        ours = _mean(_scores(fit[0], trials.tests))
        return [
            Row(work, seconds, peer, cpu, ours, _mean(_scores(theirs, trials.tests)))
            for peer, cpu, theirs in peers
        ]

    @cached_property
    def _study(self) -> Study:
        return speech.vcc2016(self.data, self.per_set, self.classes)

    @cached_property
    def _speech(self) -> dict[str, Speech]:
        classes = self._study.speech(MFCC)
        return dict(zip(classes[0].trials.classes.tolist(), classes, strict=True))

    def _htk(self, name: str) -> Htk:
        return Htk(self.binaries, self.folder / "htk" / name)


def _scores(log_likelihoods: np.ndarray, tests: Trials) -> list[float]:
    """The ALL score of each class and replication that has segments."""
    rows = score_rows(Results.of(tests, {"": log_likelihoods}, 1), "ALL")
    return [row["score"] for row in rows if row["segments"]]


def _mean(scores: Sequence[float]) -> str:
    return f"score {np.mean(scores):.4f}"
