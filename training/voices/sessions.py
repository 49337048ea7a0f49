"""Another session, simulated on the samples. It shares no code with what the system learns from."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import butter, fftconvolve, resample_poly, sosfilt

RATE = 16000


@dataclass(frozen=True)
class Session:
    response: np.ndarray  # of the room and the microphone together
    snr_db: float

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "Session":
        seconds = np.arange(RATE // 2) / RATE
        room = rng.normal(size=len(seconds)) * 10 ** (-3 * seconds / rng.uniform(0.15, 0.6))
        room *= 10 ** (-rng.uniform(6, 24) / 20) / np.linalg.norm(room)
        room[0] = 1
        room[rng.integers(16, 160, 2)] += rng.uniform(-0.25, 0.25, 2)  # a desk and a wall
        octaves = np.log2(np.fft.rfftfreq(RATE, 1 / RATE).clip(20) / 1000)
        gain_db = rng.uniform(-2, 2) * octaves
        for centre in rng.uniform(-3, 3, 4):
            gain_db += rng.uniform(-6, 6) * np.exp(
                -(((octaves - centre) / rng.uniform(0.3, 1)) ** 2)
            )
        response = np.fft.irfft(np.fft.rfft(room, RATE) * 10 ** (gain_db / 20))
        bass_cut = butter(2, rng.uniform(40, 160), "high", fs=RATE, output="sos")
        return cls(sosfilt(bass_cut, np.roll(response, 64)[: len(room)]), rng.uniform(30, 55))

    def record(self, samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        heard = fftconvolve(samples, self.response)[64 : 64 + len(samples)]
        return with_noise(heard * samples.std() / heard.std(), self.snr_db, rng, pole=0.9)


def with_noise(
    samples: np.ndarray, snr_db: float, rng: np.random.Generator, pole: float = 0
) -> np.ndarray:
    """White noise, or with a pole near 1 a rumble."""
    noise = sosfilt([[1, 0, 0, 1, -pole, 0]], rng.normal(size=len(samples)))
    return samples + noise * samples.std() / noise.std() * 10 ** (-snr_db / 20)


def by_telephone(samples: np.ndarray) -> np.ndarray:
    """At 8 kHz."""
    return resample_poly(
        sosfilt(butter(4, [300, 3400], "band", fs=RATE, output="sos"), samples), 1, 2
    )
