"""Identification from labelled segments, trained on the first chapter and tested on the second."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from phonovar.corpus.corpus import Corpus
from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.comparison import comparison_table, evidence_table
from phonovar.evaluation.results import Results
from phonovar.features.excitation import VOICE
from phonovar.features.front_ends import MFCC
from phonovar.formats.audio import read_audio, write_audio
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import Speech, speech_of_set
from phonovar.identification.study import Study
from phonovar.identification.voices.system import EnhancedSystem
from phonovar.settings import defaults
from training.voices.sessions import RATE, Session

TYPES = ("V1f", "V8", "V16", "V32", "L2s33", "E2s4")
FOLDS = 7  # of speakers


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


def fitted_weights(opinions: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """The experts' weights of least cross-entropy, from (segments, speakers, experts)."""
    truth = np.eye(opinions.shape[1])[speaker]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(opinions @ weights, axis=1)
        gradient = np.tensordot(np.exp(logs) - truth, opinions, 2)
        return -(truth * logs).sum() / len(logs), gradient / len(logs)

    return minimize(loss, np.zeros(opinions.shape[-1]), jac=True).x


def cross_validated(opinions: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """Each speaker's scores, by weights fitted without their speech or their models."""
    scores, folds = np.empty(opinions.shape[:2]), np.arange(opinions.shape[1]) % FOLDS
    for fold in range(FOLDS):
        others, held = np.flatnonzero(folds != fold), folds[speaker] == fold
        weights = fitted_weights(opinions[~held][:, others], others.searchsorted(speaker[~held]))
        scores[held] = opinions[held] @ weights
    return scores


def segments(corpus: Corpus) -> None:
    settings = defaults()["identification"]
    with TemporaryDirectory() as folder:
        studies = [
            Study.of(own, settings) for own in (corpus, in_other_rooms(corpus, Path(folder)))
        ]
        mfcc, voice = ([study.speech(end) for study in studies] for end in (MFCC, VOICE))
    types = [HmmSystem(name).fit(speech_of_set(mfcc[0], 1)) for name in TYPES]
    enhanced = EnhancedSystem().fit(speech_of_set(voice[0], 1))
    both = Speech.join([speech_of_set(own, 2) for own in voice])
    opinions, speaker = np.concatenate([*enhanced.opinions(both)]), both.trials.speaker
    print("The experts' weights, fitted on all:", fitted_weights(opinions, speaker).round(2))
    halves = np.split(cross_validated(opinions, speaker), 2)
    for how, speech, own in zip(("as recorded", "other rooms"), mfcc, halves, strict=True):
        tests = speech_of_set(speech, 2)
        scores = {enhanced.name: own} | {system.name: system.score(tests) for system in types}
        bootstrap = Bootstrap(tests.trials, 200, 0)
        single = comparison_table(Results.of(tests.trials, scores, 1), bootstrap)
        longer = evidence_table(tests.trials, scores.items(), bootstrap)
        errors = 1 - longer.pivot_table("score", "system", "seconds")
        errors.insert(0, "segment", single[single.bpc == "mean"].set_index("system").error)
        print(f"Error in per cent, {how}: on one segment, and by seconds of speech")
        print((100 * errors).round(1).to_string())
