"""Public speech as log spectra, a segment for each voice."""

from pathlib import Path

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d
from tqdm import tqdm

from phonovar.features.spectrum import EDGES, log_spectra
from phonovar.formats.audio import read_audio
from phonovar.segments import Segments

RATE = 16000
RECORDINGS = 30  # at most, of a speaker


def voices_in(folders: list[Path], speeds: tuple[float, ...] = (1,)) -> Segments:
    """Each folder holds a folder for each speaker. Played at another speed, one is a new voice."""
    voices = []
    for speaker in tqdm([own for folder in folders for own in sorted(folder.iterdir())], "Reading"):
        files = sorted(path for path in speaker.rglob("*") if path.suffix in (".flac", ".WAV"))
        recordings = [read_audio(path, RATE).samples for path in files[:RECORDINGS]]
        for speed in speeds:
            spectra = np.concatenate([_loud(log_spectra(x, int(RATE * speed))) for x in recordings])
            # Slowing leaves the top bands empty, which would give the voice away.
            filled = np.searchsorted(EDGES[2:], 7800 * speed)
            spectra[:, filled:] = spectra[:, filled - 1 : filled]
            voices.append(spectra)
    return Segments.of(voices)


def _loud(spectra: np.ndarray) -> np.ndarray:
    level = uniform_filter1d(spectra[:, 5:60].astype(np.float32).mean(axis=1), 5)
    low, high = np.percentile(level, [5, 95])
    return spectra[maximum_filter1d(level > max(low + 0.3 * (high - low), high - 8), 5)]
