"""The bands and levels of noise in which every voice is enrolled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phonovar.features.spectrum import BANDS, CENTRES
from phonovar.identification.voices import channels
from phonovar.identification.voices.network import neighbours
from phonovar.segments import Segments

DELTAS = 11  # cepstra whose change is a feature too, from the 0th
# Speech is never this much weaker at 6 to 7 kHz than at 2 to 3 kHz unless it was filtered.
EMPTY_BAND_DB = 38


@dataclass(frozen=True)
class Condition:
    narrow: bool  # whether only the telephone band is heard
    snr_db: tuple[float, float] | None = None  # the range of the noise that is added

    @property
    def name(self) -> str:
        noise = f", noise at about {np.mean(self.snr_db):.0f} dB" if self.snr_db else ""
        return ("telephone band" if self.narrow else "full band") + noise

    @cached_property
    def band(self) -> np.ndarray:
        """1 for each mel band that is used, and 0 for the others."""
        return (_between(280, 3500) | (not self.narrow)).astype(np.float32)

    def imposed(self, power: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Log spectra of pieces (pieces, frames, bands) with this condition's noise."""
        if self.snr_db:
            # The noise is set against the band that is heard.
            snr_db, slope = rng.uniform(*self.snr_db, len(power)), rng.random(len(power)) ** 2
            power = power + channels.noise(power * self.band, snr_db, 1.5 * slope, rng)
        return np.log(power)

    def cepstra(self, spectra: Segments) -> np.ndarray:
        """The mixtures' features (frames, dimensions), from each segment alone."""
        cepstra = spectra.frames @ self._cosines
        around = neighbours(Segments(cepstra[:, :DELTAS], spectra.lengths), (-1, 1))
        return np.hstack([cepstra[:, 1:], around[:, DELTAS:] - around[:, :DELTAS]])

    @cached_property
    def _cosines(self) -> np.ndarray:
        used, orders = np.flatnonzero(self.band), np.arange(21 if self.narrow else 27)
        cosines = np.zeros((BANDS, len(orders)), np.float32)
        angles = np.pi * (np.arange(len(used))[:, None] + 0.5) / len(used)
        cosines[used] = np.cos(angles * orders) * np.sqrt(2 / len(used))
        return cosines


# For each band, from the quietest.
CONDITIONS = (
    Condition(False),
    Condition(False, (11, 23)),
    Condition(False, (0, 10)),
    Condition(True),
    Condition(True, (5, 19)),
)


def is_narrow(spectra: Segments) -> np.ndarray:
    """Whether each segment lacks the top of the spectrum, as after a telephone or a low rate."""
    middle, top = (
        spectra.sums(np.exp(spectra.frames[:, band], dtype=np.float32).mean(axis=1))
        for band in (_between(2000, 3000), _between(6000, 7000))
    )
    return top < middle * 10 ** (-EMPTY_BAND_DB / 10)


def _between(low: float, high: float) -> np.ndarray:
    return (low < CENTRES) & (high > CENTRES)
