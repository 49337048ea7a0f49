"""The second paper's study, and enrolment, on a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from phonovar.corpus.check_text import require_sound
from phonovar.corpus.corpus import Corpus, require_corpus
from phonovar.corpus.reading import Reading
from phonovar.corpus.sentences import Sentences, read_sentences
from phonovar.errors import InputError
from phonovar.evaluation.results import Results
from phonovar.evaluation.score_tables import system_table
from phonovar.evaluation.uncertainty import replication_intervals
from phonovar.features.front_ends import FrontEnd
from phonovar.identification.check import absent_members, check_sentences, nothing_to_test
from phonovar.identification.gather import extract, gather
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.proposal import PER_CLASS, PROPOSAL, SINGLE, Proposal
from phonovar.identification.sets import Split, enrolment_split, split_sentences
from phonovar.identification.speech import Speech, all_trials
from phonovar.identification.systems import System, replicate
from phonovar.identification.voices.corpus import enrol_sentences
from phonovar.identification.voices.embedding import Embed, embedding_named
from phonovar.identification.voices.system import EnhancedSystem
from phonovar.identification.voices.voices import Voices
from phonovar.progress import progress
from phonovar.settings import (
    Settings,
    checked,
    defaults,
    model_names,
    phone_classes,
    study_settings,
)


def identify(
    corpus: Corpus,
    *,
    models: Sequence[str | System] | None = None,
    resamples: int = 2000,
    seed: int = 0,
    **settings: Any,
) -> pd.DataFrame:
    """Identify speakers from single phone segments: scores.csv, with a 95% interval on each score.

    `models` holds types such as "V1f" (by default the paper's 35), "enhanced", "proposal" (which
    chooses among the listed types) or systems of your own. The other keywords are the config's
    keys under `identification` and `statistics`.

    >>> scores = identify(sentences, models=["V1f"], classes=["NA", "VO"])
    >>> scores.query("duration == 'ALL'").groupby("bpc").score.mean().index.tolist()
    ['NA', 'VO']
    """
    statistics = checked({"statistics": {"resamples": resamples, "seed": seed}}, "identify")
    settings = study_settings("identification", "identify", **settings)
    systems = _systems(model_names(settings) if models is None else models, settings)
    study = Study.of(require_corpus(corpus, "identify"), settings)
    speech = {own: study.speech(own) for own in dict.fromkeys(s.front_end for s in systems)}
    scores = {s.name: replicate(s, speech[s.front_end])[0] for s in progress(systems, "Training")}
    trials = all_trials([own.trials for own in speech[systems[0].front_end]])
    results = Results.of(trials.tests, scores, settings["duration_threshold"])
    intervals = replication_intervals(results, **statistics["statistics"])
    return system_table(results).merge(intervals, "left")


def enrol(corpus: Corpus, *, embedding: str | Embed | None = None, **settings: Any) -> Voices:
    """Learn every speaker of a corpus of sentences, to compare recordings with them later.

    `embedding` is "resemblyzer", or any function from an `Audio` to a vector. The other keywords
    are the config's keys under `identification`.

    >>> enrol(sentences).save("voices.npz")
    """
    settings = study_settings("identification", "enrol", **settings)
    embedding_named(embedding)
    study = Study.of(require_corpus(corpus, "enrol"), settings, enrolling=True)
    return enrol_sentences(study.sentences, embedding)


@dataclass(frozen=True)
class Study:
    """A corpus that has passed its check, with its split."""

    settings: Settings
    rate: int
    sentences: list[Sentences]  # of each speaker
    split: Split

    @classmethod
    def of(cls, corpus: Corpus, settings: Settings, enrolling: bool = False) -> "Study":
        # One speaker is enough to enrol, as when there are unknown recordings.
        corpus = corpus.select("identification", settings | {"unknown": enrolling})
        with TemporaryDirectory() as folder:
            sentences = [
                read_sentences(own, corpus.rate, corpus.mapping, Path(folder))
                for own in progress(corpus.speakers.values(), "Reading")
            ]
        reading = Reading.join([own.reading for own in sentences])
        split = split_sentences(reading.files, settings["sentences_per_set"], settings["sessions"])
        split = enrolment_split(reading.files) if enrolling else split
        phones = {phone for own in sentences for phone in own.phones.phone.tolist()}
        check = check_sentences(reading, split, corpus.rate, corpus.phone_set)
        faults = [*absent_members(phone_classes(settings), phones), *nothing_to_test(split)]
        require_sound(check.after([*corpus.listing.findings, *faults]))
        return cls(settings, corpus.rate, sentences, split)

    def speech(self, front_end: FrontEnd) -> list[Speech]:
        """Of each class."""
        speakers = [
            (own.phones, extract(own, front_end, self.rate))
            for own in progress(self.sentences, "Analysing")
        ]
        classes = phone_classes(self.settings)
        return [gather(speakers, self.split, classes, bpc, self.rate) for bpc in classes]


def _systems(models: Sequence[str | System], settings: Settings) -> list[System]:
    if isinstance(models, str) or not len(models):
        raise InputError(f'identify: models is a list, such as ["V1f"], not {models!r}')
    choosers, enhanced = (SINGLE, PER_CLASS, PROPOSAL), EnhancedSystem()
    names = [m for m in models if isinstance(m, str) and m not in (*choosers, enhanced.name)]
    names = names or defaults()["identification"]["models"]
    types = {name: HmmSystem(name, passes=settings["passes"]) for name in names}
    threshold = settings["duration_threshold"]
    known: dict[str, System] = {enhanced.name: enhanced, **types}
    known |= {name: Proposal(list(types.values()), threshold, name) for name in choosers}
    extra = [HmmSystem(n, passes=settings["passes"]) for n in settings["extra_models"]]
    systems = [known[model] if isinstance(model, str) else model for model in models]
    if wrong := [system for system in systems if not isinstance(system, System)]:
        raise InputError(f"identify: {wrong[0]!r} needs name, front_end, fit, score, save and load")
    if len({system.name for system in systems}) < len(systems):
        raise InputError("identify: two of the models have the same name")
    return systems + [system for system in extra if system.name not in {s.name for s in systems}]
