"""Fit the calibration on trials across real and simulated sessions."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy.optimize import minimize

from phonovar.formats.audio import FULL_SCALE, Audio
from phonovar.identification.voices.calibration import Calibration, log_posteriors, terms
from phonovar.identification.voices.conditions import CONDITIONS
from phonovar.identification.voices.utterance import Utterance
from phonovar.identification.voices.voices import Voices
from phonovar.progress import progress
from training.voices.sessions import RATE, Session, by_telephone, with_noise
from training.voices.trials import Heard, Recordings

SECONDS = (0.1, 0.25, 0.5, 1, 2, 5)
# Whether by telephone, the range of SNRs, and the pieces of each speaker and length.
CHANNELS = (
    (False, None, 16),
    (False, (10, 25), 6),
    (False, (0, 10), 4),
    (True, None, 6),
    (True, (5, 20), 4),
)
LEAD_IN = RATE // 4  # so that a piece begins with the echo of what came before
RIDGE = 1e-5
STRANGER = -1  # the place among the posteriors


def calibration_trials(voices: Voices, questioned: list[Recordings]) -> Iterator[Heard]:
    """Every other piece is as recorded, and the rest go through other rooms and microphones."""
    rng = np.random.default_rng(0)
    for speaker, recordings in enumerate(progress(questioned, "Calibration trials")):
        speech = np.concatenate([own.samples for own in recordings])
        sessions = [Session.draw(rng) for _ in range(20)]
        for seconds, (telephone, snr_db, count) in product(SECONDS, CHANNELS):
            for n in range(count):
                size = LEAD_IN + round(seconds * RATE)
                piece = speech[(start := rng.integers(len(speech) - size)) : start + size]
                piece = sessions[rng.integers(len(sessions))].record(piece, rng) if n % 2 else piece
                piece = piece[LEAD_IN:]
                if snr_db:
                    piece = with_noise(piece, rng.uniform(*snr_db), rng, rng.choice([0, 0.9]))
                audio = as_audio(by_telephone(piece) if telephone else piece, telephone)
                yield Heard.of(voices, speaker, Utterance.of(audio, [(0, seconds, "VO", "")]))


def as_audio(samples: np.ndarray, telephone: bool) -> Audio:
    return Audio(samples.round() / FULL_SCALE, RATE // 2 if telephone else RATE)


def fit_calibration(trials: list[Heard], experts: int) -> Calibration:
    """For the first so many experts."""
    alone, among = [], []
    for condition in range(len(CONDITIONS)):
        own = [trial for trial in trials if trial.condition == condition]
        single, many = [], []
        for speakers in {len(trial.scores) for trial in own}:
            kind = [trial for trial in own if len(trial.scores) == speakers]
            scores = np.array([trial.scores[:, :experts] for trial in kind], float)
            frames, truth = np.array([(trial.frames, trial.speaker) for trial in kind]).T
            same, weight = truth[:, None] == np.arange(speakers), len(kind) / len(own)
            each = terms(scores.reshape(-1, 1, experts), frames.repeat(speakers))
            single += [(each[same.ravel()], 0, weight), (each[~same.ravel()], STRANGER, weight)]
            # Without its own speaker's model, a piece is a stranger's.
            strangers = scores[~same].reshape(len(kind), speakers - 1, experts)
            many += [(terms(scores, frames), truth, weight)]
            many += [(terms(strangers, frames), STRANGER, weight)]
        alone.append(_fit(single))
        among.append(_fit(many, alone[-1]))
    return Calibration(np.array(alone), np.array(among))


def _fit(groups: list[Any], alone: np.ndarray | None = None) -> np.ndarray:
    """Least cross-entropy. A group has terms (pieces, speakers, terms), the truth and a weight."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        cost, gradient = RIDGE * weights @ weights, 2 * RIDGE * weights
        for design, truth, weight in groups:
            share = 1 if alone is None else 1 - 1 / design.shape[1]
            mixed = weights if alone is None else share * weights + (1 - share) * alone
            logs, pieces = log_posteriors(design @ mixed, doubt=0), np.arange(len(design))
            slope = np.exp(logs)
            slope[pieces, truth] -= 1
            cost -= weight * logs[pieces, truth].mean()
            gradient += weight * share * np.tensordot(slope[:, :-1], design, 2) / len(design)
        return cost, gradient

    return minimize(loss, np.zeros(groups[0][0].shape[-1]), jac=True).x
