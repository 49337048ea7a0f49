"""The enhanced system's view of a frame: the paper's frames, in finer detail."""

import numpy as np

from phonovar.features.frames import Framing
from phonovar.features.front_ends import FrontEnd
from phonovar.features.mel import WINDOW_SECONDS, cosines, energy, log_bands, magnitudes

CHANNELS = 64
# The lowest bins of the spectrum, up to 2 or 2.5 kHz, resolve the harmonics and so carry pitch.
LOW_BINS = 64
CEPSTRA = 40


def fine_spectra(samples: np.ndarray, rate: int) -> np.ndarray:
    """Rows of log mel bands, log low bins (both less the frame's level) and normalised energy."""
    framing, rows = Framing.at(rate, WINDOW_SECONDS), []
    for block in framing.blocks(samples):
        spectra = magnitudes(block, framing)
        bands = log_bands(spectra, rate, CHANNELS)
        low = np.log(np.maximum(spectra[:, :LOW_BINS], 1))
        rows.append(
            (np.hstack([bands, low]) - bands.mean(axis=1, keepdims=True)).astype(np.float16)
        )
    return np.column_stack([np.concatenate(rows), energy(samples, framing).astype(np.float16)])


def fine_cepstra(spectra: np.ndarray) -> np.ndarray:
    """40 cepstra and energy, from rows of `fine_spectra`."""
    cepstra = spectra[:, :CHANNELS].astype(np.float32) @ cosines(CEPSTRA, CHANNELS)
    return np.column_stack([cepstra, spectra[:, -1]])


FINE_SPECTRA = FrontEnd("spectra", fine_spectra)
