"""Fit the reference population in each condition."""

import numpy as np

from phonovar.identification.voices.conditions import Condition
from phonovar.identification.voices.mixtures import Mixture
from phonovar.identification.voices.models import mean_vector, versions
from phonovar.identification.voices.population import Population
from phonovar.identification.voices.utterance import spread
from phonovar.segments import Segments

COMPONENTS, PASSES = 32, 8
FRAMES = 3000  # of each voice


def fit_population(voices: Segments, condition: Condition) -> Population:
    own = np.split(voices.frames, voices.starts[1:])
    spectra = np.concatenate([spread(voice, FRAMES) for voice in own])
    plain, varied = versions(condition, spectra, np.random.default_rng(0))
    mixture = Mixture.fit(condition.cepstra(Segments.join([plain, varied])), COMPONENTS, PASSES)
    return Population(mixture, mean_vector(condition, plain).astype(np.float32))
