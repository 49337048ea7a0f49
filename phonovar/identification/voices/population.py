"""What voices in general are like in each condition. `training.voices` makes the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from phonovar.formats import arrays
from phonovar.identification.voices.conditions import CONDITIONS, is_narrow
from phonovar.identification.voices.mixtures import Mixture, log_likelihoods
from phonovar.segments import Segments

PATH = Path(__file__).with_suffix(".npz")
JUDGED_FRAMES, MOST_STEP = 50, 4


@dataclass(frozen=True)
class Population:
    mixture: Mixture
    centre: np.ndarray  # of the network's vectors


def save_populations(populations: Sequence[Population]) -> None:
    named = {}
    for i, own in enumerate(populations):
        named[f"moments{i}"] = own.mixture.moments.astype(np.float32)
        named |= {f"dimensions{i}": np.array(own.mixture.dimensions), f"centre{i}": own.centre}
    arrays.save(PATH, **named)


@cache
def population(condition: int) -> Population:
    with np.load(PATH) as file:
        mixture = Mixture(file[f"moments{condition}"], int(file[f"dimensions{condition}"]))
        return Population(mixture, file[f"centre{condition}"])


def likeliest_conditions(spectra: Segments, narrow: bool = False) -> np.ndarray:
    """Each segment's place in CONDITIONS: its band, and the noise that explains it best."""
    found, narrows = np.zeros(len(spectra), int), is_narrow(spectra) | narrow
    for band in np.unique(narrows):
        own, (places, mixtures) = spectra.take(narrows == band), _in_band(bool(band))
        cepstra = CONDITIONS[places[0]].cepstra(own)
        # Neighbouring frames have the same noise, so some of them are enough.
        steps = (own.lengths // JUDGED_FRAMES).clip(1, MOST_STEP)
        judged = Segments(cepstra[own.times % steps[own.owners] == 0], -(-own.lengths // steps))
        fits = judged.sums(log_likelihoods(mixtures, judged.frames))
        found[narrows == band] = places[fits.argmax(axis=1)]
    return found


@cache
def _in_band(narrow: bool) -> tuple[np.ndarray, np.ndarray]:
    """The band's places in CONDITIONS, and the coefficients of their mixtures."""
    places = [i for i, condition in enumerate(CONDITIONS) if condition.narrow == narrow]
    return np.array(places), np.stack([population(i).mixture.coefficients for i in places])
