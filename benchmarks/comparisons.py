"""The comparisons with HTK and hmmlearn: the same work, timed on both sides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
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
    """Models and classes are None for all of them."""

    binaries: Path
    data: Path
    spans: Path
    folder: Path
    models: list[str] | None = None
    classes: list[str] | None = None
    per_set: int = PER_SET
    cells: int | None = None

    def features(self) -> list[Row]:
        paths, rate = [], self._study.rate
        for i, row in enumerate(row for row in self._study.split.rows if row["sets"]):
            paths.append(self.folder / "wav" / f"{i}.wav")
            write_audio(paths[-1], read_audio(row["audio"]).samples, rate)
        ours, seconds = timed(lambda: [mel_cepstra(read_audio(p).samples, rate) for p in paths])
        htk = self._htk("features")
        theirs = map(read_features, htk.mel_cepstra(paths))
        gap = max(np.abs(a - b).max() for a, b in zip(ours, theirs, strict=True))
        work = f"Mel cepstra from {len(paths):,} WAV files"
        note = "HCopy also writes its features to files; phonovar keeps them in memory"
        return [Row(work, seconds, "HCopy", htk.total, f"largest difference {gap:.1e}", "", note)]

    def identification(self) -> list[Row]:
        """HTK takes minutes, over which a machine's speed drifts. So phonovar does all of its
        work again after each of HTK's classes, and its times are the means."""
        [features], htk = self.features(), self._htk("identification")
        names = self.models or defaults()["identification"]["models"]
        classes, types = list(self._speech.values()), list(map(ModelType.parse, names))
        theirs, library, workflow = list[float](), [], []
        for bpc, own in self._speech.items():
            progress(f"  class {bpc}")
            for choices in htk.identify(types, own.segments, own.trials):
                theirs += _scores(choices, own.trials.tests)
            fits, seconds = timed(lambda: [replicate(HmmSystem(n), classes)[0] for n in names])
            library.append(seconds)
            workflow.append(self._workflow(self.folder / bpc))
        tests = all_trials([own.trials for own in classes]).tests
        ours = [score for fit in fits for score in _scores(fit, tests)]
        path = self.folder / bpc / RESULTS / "identification/scores.csv"
        tabled = list(pd.read_csv(path).query("duration == 'ALL'").score)
        models = len(names) * len(classes) * tests.enrolled.sum()
        works = [
            (f"Training and scoring {models:,} models", library, 0, ours),
            ("`snakemake identification`, from audio", workflow, features.peer_seconds, tabled),
        ]
        return [features] + [
            Row(
                work,
                float(np.mean(times)),
                "HCopy, " * bool(more) + "HInit, HRest, HVite",
                htk.total + (more or 0),
                _mean(scores),
                _mean(theirs),
                f"its runs took {min(times):.1f} to {max(times):.1f} s",
            )
            for work, times, more, scores in works
        ]

    def _workflow(self, folder: Path) -> float:
        chosen = {"models": self.models, "classes": self.classes}
        study = {"corpus": "vcc2016", "sentences_per_set": self.per_set}
        study |= {key: value for key, value in chosen.items() if value}
        config = {"data_dir": str(self.data), "identification": study}
        return snakemake(folder, ["identification"], config).cpu

    def variance(self) -> list[Row]:
        cells, htk = speech.cells(self.spans)[: self.cells], self._htk("variance")
        shares, counts, seconds = [], [], 0.0
        for tokens in cells:
            growth, spent = timed(partial(grow, tokens))
            counts.append(growth.count)
            seconds += spent
            # Growth also pays for the fit that it rejects.
            htk.fit_chains(tokens, range(2, growth.count + 2))
            shares.append(repetition_percent(tokens.frames, growth.states))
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
