"""What a mel spectrum leaves out: the pitch, and the shape of the pulses from the vocal folds.

Only the band below 4 kHz is used, so that every sample rate gives the same numbers.
"""

from functools import cache

import numpy as np

from phonovar.features.front_ends import FrontEnd
from phonovar.features.spectrum import BIN_HERTZ, FLOOR, band_levels, fourier_blocks, log_power

RATE = 8000
SIZE = round(RATE / BIN_HERTZ)
HERTZ = np.arange(SIZE // 2 + 1) * BIN_HERTZ
ENVELOPE_CEPSTRA = 16
PULSE_EDGES = (100, 300, 550, 900, 1400, 2000, 2800, 3800)
PULSE_BAND = (500, 3900)  # in which pulses are found
# The phase of a glottal pulse between 550 and 2,800 Hz lies near this or, inverted, opposite it.
UPRIGHT = np.exp(-0.5j)
PERIOD_EDGES = (60, 500, 1500, 2600, 3900)
LAGS = np.arange(20, 125, 0.5)  # in samples: 64 to 400 Hz


def voice_features(samples: np.ndarray, rate: int) -> np.ndarray:
    """Rows of 80 mel bands and then the excitation, whatever the gain and the polarity."""
    blocks = [
        (band_levels(fourier, rate), *_pulses(low := fourier[:, : len(HERTZ)]), _pitch(low))
        for fourier in fourier_blocks(samples, rate)
    ]
    levels, sharpness, shapes, pitch = map(np.concatenate, zip(*blocks, strict=True))
    levels -= np.float16(log_power(levels).max(initial=0))
    # Polarity tells speakers apart very well, but only by how their microphones are wired.
    if (shapes[:, 2:5].sum() / UPRIGHT).real < 0:
        shapes = -shapes
    excitation = 3 * sharpness, 5 * shapes.real, 5 * shapes.imag, pitch
    return np.concatenate([levels, *excitation], axis=1, dtype=np.float16)


VOICE = FrontEnd("voice", voice_features)


def _pulses(fourier: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How sharp the pulses are (frames, 1), and their mean phase in each band (frames, bands).

    Dividing by the envelope at minimum phase takes out the vocal tract and the microphone.
    """
    envelope = np.log(_power(fourier) + FLOOR) @ _inverse_filter()
    gain, angle = np.exp(envelope[:, : len(HERTZ)]), envelope[:, len(HERTZ) :]
    inverse = np.empty_like(fourier)
    inverse.real, inverse.imag = gain * np.cos(angle), gain * np.sin(angle)
    residual = fourier * inverse
    analytic = np.zeros((len(residual), SIZE), np.complex64)
    np.multiply(residual, _band(*PULSE_BAND), out=analytic[:, : len(HERTZ)])
    peaks = _power(np.fft.ifft(analytic))
    peaks = np.square(peaks / (peaks.mean(axis=1, keepdims=True) + 1e-12))
    timing, bands = np.fft.rfft(peaks, norm="forward"), _triangles()
    scale = np.sqrt((_power(residual) @ bands) * (_power(timing) @ bands) + 1e-14)
    sharpness = np.log(np.maximum(peaks.mean(axis=1, keepdims=True), 1))
    return sharpness, (residual * timing.conj()) @ bands / scale


def _pitch(fourier: np.ndarray) -> np.ndarray:
    """The log of the period, how clear it is, and how well each band repeats with it."""
    power, cosines = _power(fourier), _cosines()
    # Compressed, so that no one formant decides.
    flat = np.sqrt(power) * _band(PERIOD_EDGES[0], PERIOD_EDGES[2])
    likeness = flat @ cosines.T / (flat.sum(axis=1, keepdims=True) + 1e-9)
    best = (likeness - 0.001 * LAGS.astype(np.float32)).argmax(axis=1)
    bands = np.stack(list(map(_band, PERIOD_EDGES, PERIOD_EDGES[1:])), axis=1)
    repeats = (power * cosines[best]) @ bands / (power @ bands + 1e-9)
    clarity = np.column_stack([likeness[np.arange(len(best)), best], repeats]).clip(-1, 1.5)
    return np.column_stack([4 * np.log(LAGS[best] / 60), 3 * clarity])


def _power(values: np.ndarray) -> np.ndarray:
    return np.square(np.abs(values))


@cache
def _band(low: float, high: float) -> np.ndarray:
    return ((low < HERTZ) & (high >= HERTZ)).astype(np.float32)


@cache
def _triangles() -> np.ndarray:
    position = np.interp(HERTZ, PULSE_EDGES, np.arange(len(PULSE_EDGES)))[:, None]
    return np.maximum(1 - np.abs(position - np.arange(1, len(PULSE_EDGES) - 1)), 0, dtype="f4")


@cache
def _inverse_filter() -> np.ndarray:
    """From log power to the log gain, and then the phase, of the envelope's inverse."""
    cepstra = np.fft.irfft(np.eye(len(HERTZ)))[:, :ENVELOPE_CEPSTRA]
    cepstra[:, 0] /= 2
    logs = -np.fft.rfft(cepstra, SIZE)
    return np.hstack([logs.real, logs.imag], dtype=np.float32)


@cache
def _cosines() -> np.ndarray:
    """(lags, bins): from power to the autocorrelation, over the window's own (Boersma, 1993)."""
    cosines = np.cos(2 * np.pi * LAGS[:, None] * HERTZ / RATE)
    window = np.hanning(FrontEnd.framing(RATE).width)
    own = np.correlate(window, window, "full")[len(window) - 1 :] / (window @ window)
    taper = np.interp(LAGS, np.arange(len(own)), own).clip(0.15)
    return (cosines / taper[:, None]).astype(np.float32)
