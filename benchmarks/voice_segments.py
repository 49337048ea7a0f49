"""Identification from labelled segments, trained on the first chapter and tested on the second."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from phonovar.corpus.corpus import Corpus
from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.comparison import comparison_table, evidence_table
from phonovar.evaluation.results import Results
from phonovar.formats.audio import read_audio, write_audio
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import speech_of_set
from phonovar.identification.study import Study
from phonovar.identification.systems import System
from phonovar.identification.voices.system import EnhancedSystem
from phonovar.settings import defaults
from training.voices.sessions import RATE, Session

TYPES = ("V1f", "V8", "V16", "V32", "L2s33", "E2s4")


def in_other_rooms(corpus: Corpus, folder: Path) -> Corpus:
    """With each speaker's last session in three simulated ones."""
    rng, recordings = np.random.default_rng(2), []
    for own in corpus.speakers.values():
        sessions = [Session.draw(rng) for _ in range(3)]
        for n, recording in enumerate(own):
            if recording.session == own[-1].session:
                moved = sessions[n % 3].record(read_audio(recording.audio).samples, rng)
                write_audio(path := folder / f"{recording.text}.wav", moved / 2, RATE)
                recording = recording._replace(audio=str(path))
            recordings.append(recording)
    return replace(corpus, listing=replace(corpus.listing, recordings=recordings))


def segments(corpus: Corpus) -> None:
    systems: list[System] = [EnhancedSystem(), *map(HmmSystem, TYPES)]
    with TemporaryDirectory() as folder:
        corpora = {"as recorded": corpus, "other rooms": in_other_rooms(corpus, Path(folder))}
        for how, own in corpora.items():
            study = Study.of(own, defaults()["identification"])
            speech = {end: study.speech(end) for end in {system.front_end for system in systems}}
            if own is corpus:
                systems = [s.fit(speech_of_set(speech[s.front_end], 1)) for s in systems]
            scores = {s.name: s.score(speech_of_set(speech[s.front_end], 2)) for s in systems}
            tests = speech_of_set(speech[systems[0].front_end], 2).trials
            bootstrap = Bootstrap(tests, 200, 0)
            single = comparison_table(Results.of(tests, scores, 1), bootstrap)
            longer = evidence_table(tests, scores.items(), bootstrap)
            errors = 1 - longer.pivot_table("score", "system", "seconds")
            errors = pd.concat(
                [single[single.bpc == "mean"].set_index("system").error, errors], axis=1
            )
            print(f"Error in per cent, {how}: on one segment, and by seconds of speech")
            print((100 * errors).round(1).to_string())
