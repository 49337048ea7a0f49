"""Voice comparison across sessions: the figures of docs/voices.md.

usage: python -m benchmarks.voices [--data-dir FOLDER] [--embedding NAME | --segments]

Each of LibriSpeech's 14 speakers is enrolled from one chapter and questioned on the other, in both
directions and without labels. The calibration is fitted again for each pair of speakers, without
their speech or their models. Three pieces in seven are also judged as a stranger's, by leaving
their speaker out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.voice_segments import FOLDS, segments
from phonovar.corpus.corpus import read_corpus
from phonovar.evaluation.verification import cllr, equal_error_rate
from phonovar.identification.voices.calibration import Calibration, log_posteriors, log_ratios
from phonovar.identification.voices.utterance import Utterance
from phonovar.identification.voices.voices import Voices
from phonovar.segmentation.classes import NoSpeech
from training.voices.calibration import as_audio, calibration_trials, fit_calibration
from training.voices.sessions import RATE, Session, by_telephone, with_noise
from training.voices.trials import Heard, Recordings, directions

SECONDS = {"250 ms": 0.25, "500 ms": 0.5, "1 s": 1, "2 s": 2, "telephone": 2, "noise": 2}
PIECES, NOISE_DB = 21, 15


def pieces_heard(voices: Voices, questioned: list[Recordings]) -> Iterator[tuple[str, str, Heard]]:
    rng = np.random.default_rng(1)
    for speaker, recordings in enumerate(questioned):
        sessions = [Session.draw(rng) for _ in range(3)]
        for name, seconds in SECONDS.items():
            places = [(own, at) for own in recordings for at in _starts(own, seconds)]
            for n, i in enumerate(rng.permutation(len(places))[:PIECES]):
                (own, at), size = places[i], round(seconds * RATE)
                lead = min(at, RATE // 2)
                real = own.audio.samples[at - lead : at + size]
                moved = sessions[n % len(sessions)].record(real, rng)
                for how, samples in (("as recorded", real[lead:]), ("other rooms", moved[lead:])):
                    yield how, name, _hear(voices, speaker, samples, name, rng)


def _starts(utterance: Utterance, seconds: float) -> Iterator[int]:
    """Of pieces without a pause, in samples."""
    frames, step = utterance.frames, round(seconds * 100)
    for stretch in np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1):
        yield from stretch[: max(len(stretch) - step, 0) : step] * RATE // 100


def _hear(
    voices: Voices, speaker: int, samples: np.ndarray, name: str, rng: np.random.Generator
) -> Heard:
    samples = with_noise(samples, NOISE_DB, rng) if name == "noise" else samples
    audio = as_audio(by_telephone(samples) if name == "telephone" else samples, name == "telephone")
    try:
        return Heard.of(voices, speaker, Utterance.of(audio))
    except NoSpeech:
        return Heard(speaker, 0, 0, np.zeros((len(voices.speakers), 3)))


def figures(heard: list[Heard], calibrations: list[Calibration], experts: int) -> dict[str, float]:
    same, different, sure, alone = [], [], [], defaultdict[str, list[float]](list)
    for n, piece in enumerate(heard):
        calibration, frames = calibrations[piece.speaker % FOLDS], np.array([piece.frames])
        own, scores = np.arange(len(piece.scores)) == piece.speaker, piece.scores[:, :experts]
        for enrolled in [own | ~own, ~own][: 1 + (n % 7 < 3)]:
            odds = calibration.log_odds(scores[None, enrolled], frames, piece.condition)[0]
            same += list(log_ratios(odds)[own[enrolled]])
            different += list(log_ratios(odds)[~own[enrolled]])
            sure.append(np.exp(log_posteriors(odds))[:-1][~own[enrolled]].max() >= 0.99)
        odds = calibration.log_odds(scores[:, None], frames.repeat(len(own)), piece.condition)
        alone["same"] += list(odds[own, 0])
        alone["different"] += list(odds[~own, 0])
    many, one = (np.array(same), np.array(different)), list(map(np.array, alone.values()))
    return {
        "pieces": len(heard),
        "EER %": 100 * equal_error_rate(*many),
        "Cllr": cllr(*many),
        "sure and wrong %": 100 * float(np.mean(sure)),
        "EER % alone": 100 * equal_error_rate(*one),
        "Cllr alone": cllr(*one),
    }


def accuracy(trials: list[Heard], studio: list[Heard], heard: dict[Any, list[Heard]]) -> None:
    """`trials` and `studio` are the calibration's, of LibriSpeech and of VCC2016."""
    speakers, most = trials[0].scores.shape
    others = [[k for k in range(speakers) if k % FOLDS != fold] for fold in range(FOLDS)]
    folds = [[t.among(own) for t in trials if t.speaker in own] for own in others]
    for experts in range(2, most + 1):
        calibrations = [fit_calibration(fold + studio, experts) for fold in folds]
        rows = {key: figures(own, calibrations, experts) for key, own in heard.items()}
        print("With the embedding" if experts > 2 else "By default")
        print(pd.DataFrame(rows).T.sort_index(level=0, sort_remaining=False).round(3).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--data-dir", default="resources")
    parser.add_argument("--embedding")
    parser.add_argument("--segments", action="store_true")
    given = parser.parse_args()
    corpus = read_corpus("librispeech", data_dir=given.data_dir)
    if given.segments:
        return segments(corpus)
    both = directions(corpus, given.embedding)
    trials, heard = list[Heard](), defaultdict(list)
    for voices, questioned in both:
        trials += calibration_trials(voices, questioned)
        for how, name, piece in pieces_heard(voices, questioned):
            heard[how, name].append(piece)
    studio = directions(read_corpus("vcc2016", data_dir=given.data_dir), given.embedding)
    return accuracy(trials, [t for own in studio for t in calibration_trials(*own)], heard)


if __name__ == "__main__":
    main()
