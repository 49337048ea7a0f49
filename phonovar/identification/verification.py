"""The trials of `verification`: every test piece against every enrolled speaker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from phonovar.evaluation.decisions import evidence
from phonovar.evaluation.runs import Runs, find_runs, run_sums
from phonovar.evaluation.scores import DURATIONS, duration_classes
from phonovar.evaluation.trials import Trials
from phonovar.evaluation.verification import cllr, equal_error_rate, min_cllr
from phonovar.identification.speech import Speech
from phonovar.identification.systems import replications
from phonovar.identification.voices.calibration import log_ratios, rivals
from phonovar.identification.voices.enrolment import Speaker, enrol_speakers
from phonovar.identification.voices.system import spectra_of
from phonovar.progress import progress
from phonovar.segments import Segments, ranges

AMOUNTS = (0.25, 0.5, 1, 2)  # seconds
# Trials at most, in a replication: for each amount, and for single segments.
MOST_TRIALS, MOST_SEGMENT_TRIALS = 8_000, 100_000
LARGEST_LOG = 700  # in place of infinity, where a model cannot produce a segment
VOICES = "voices"
METRICS = "system bpc duration seconds targets nontargets eer cllr min_cllr".split()


@dataclass(frozen=True)
class Pieces:
    """Test speech of one length, and each system's log ratios (pieces, enrolled speakers)."""

    seconds: float | None  # None for single segments
    trials: Trials  # of each piece's first segment
    durations: np.ndarray
    ratios: dict[str, np.ndarray]

    @property
    def same(self) -> np.ndarray:
        return self.trials.speaker[:, None] == np.arange(len(self.trials.speakers))


def verify(
    classes: Sequence[Speech], scores: Mapping[str, np.ndarray], threshold: float
) -> Iterator[Pieces]:
    """`scores` has each system's log scores (test segments, speakers), as `replicate` gives them.

    Those become ratios as they are: a calibration would have to be fitted on the test speech.
    """
    done, trials = 0, classes[0].trials
    for number, (training, tests) in zip(trials.replications, replications(classes), strict=True):
        own = slice(done, done := done + len(tests.trials)), trials.enrolled[number - 1]
        if len(np.unique(training.trials.speaker)) == len(training.trials.speakers):
            yield from _pieces(training, tests, {k: v[own] for k, v in scores.items()}, threshold)


def _pieces(
    training: Speech, tests: Speech, scores: Mapping[str, np.ndarray], threshold: float
) -> Iterator[Pieces]:
    trials, count = tests.trials, len(tests.trials.speakers)
    voices = enrol_speakers(progress(_speakers(training), "Enrolling", count))
    relative = {name: evidence(own).clip(-LARGEST_LOG) for name, own in scores.items()}
    durations, singles = duration_classes(trials, threshold), np.arange(len(trials))
    for seconds in (None, *AMOUNTS):
        runs = find_runs(trials, seconds) if seconds else Runs(singles, np.ones_like(singles))
        runs = _thinned(runs, trials, (MOST_TRIALS if seconds else MOST_SEGMENT_TRIALS) // count**2)
        if len(runs.sizes):
            sums = {name: run_sums(own, runs) for name, own in relative.items()}
            ratios = {name: own - rivals(own) + np.log(count - 1) for name, own in sums.items()}
            frames = spectra_of(tests.segments.take(runs.members)).frames.astype(np.float32)
            pieces = Segments(frames, run_sums(trials.frames, runs))
            ratios[VOICES] = log_ratios(voices.log_odds(pieces))
            yield Pieces(seconds, trials.take(runs.firsts), durations[runs.firsts], ratios)


def metrics_table(parts: list[Pieces]) -> pd.DataFrame:
    """Both replications together."""
    rows, classes = [], ["all", *parts[0].trials.classes.tolist()] if parts else []
    cells = [(bpc, duration, None) for bpc in classes for duration in DURATIONS]
    for system in parts[0].ratios if parts else ():
        for bpc, duration, seconds in [*cells, *(("all", "ALL", own) for own in AMOUNTS)]:
            same, different = [np.empty(0)], [np.empty(0)]
            for part in (part for part in parts if part.seconds == seconds):
                own = (part.trials.classes[part.trials.bpc] == bpc) | (bpc == "all")
                own &= (part.durations == duration) | (duration == "ALL")
                same.append(part.ratios[system][own][part.same[own]])
                different.append(part.ratios[system][own][~part.same[own]])
            kinds = np.concatenate(same), np.concatenate(different)
            if len(kinds[0]):
                figures = (measure(*kinds) for measure in (equal_error_rate, cllr, min_cllr))
                rows.append([system, bpc, duration, seconds, *map(len, kinds), *figures])
    return pd.DataFrame(rows, columns=METRICS).round(6)


def trials_table(parts: list[Pieces]) -> pd.DataFrame:
    """Of the pieces longer than one segment. `piece` counts within a replication and length."""
    columns = "system replication seconds piece truth speaker target log10_lr".split()
    tables = []
    for part in (part for part in parts if part.seconds):
        piece, speaker = np.indices(part.same.shape).reshape(2, -1)
        names, trials = part.trials.speakers, part.trials
        shared = [trials.replication[0], part.seconds, piece + 1, names[trials.speaker[piece]]]
        for system, ratios in part.ratios.items():
            own = [
                names[speaker],
                part.same.ravel().astype(int),
                (ratios.ravel() / np.log(10)).round(4),
            ]
            tables.append(pd.DataFrame(dict(zip(columns, [system, *shared, *own], strict=True))))
    return pd.concat(tables) if tables else pd.DataFrame(columns=columns)


def _speakers(training: Speech) -> Iterator[Speaker]:
    trials = training.trials
    order = np.lexsort((trials.start, trials.sentence))
    for k, name in enumerate(trials.speakers.tolist()):
        own = order[trials.speaker[order] == k]
        firsts = np.flatnonzero(np.diff(trials.sentence[own], prepend=-1))
        frames = spectra_of(training.segments.take(own)).frames
        yield Speaker(
            name, Segments(frames, np.add.reduceat(trials.frames[own], firsts)), np.empty(0), []
        )


def _thinned(runs: Runs, trials: Trials, most: int) -> Runs:
    """At most so many of each speaker's, from all over, and at least one."""
    speaker, kept = trials.speaker[runs.firsts], [np.empty(0, int)]
    for own in (np.flatnonzero(speaker == k) for k in np.unique(speaker)):
        kept.append(own[np.linspace(0, len(own) - 1, min(len(own), max(most, 1))).astype(int)])
    chosen = np.concatenate(kept)
    return Runs(runs.members[ranges(runs.starts[chosen], runs.sizes[chosen])], runs.sizes[chosen])
