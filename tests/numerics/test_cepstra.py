"""Both kinds of cepstra against their definitions, a frame at a time in double precision."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.fft import dct, rfft
from scipy.linalg import solve_toeplitz
from scipy.ndimage import uniform_filter1d
from scipy.signal import lfilter

from phonovar.features.bands import smoothed
from phonovar.features.frames import Framing, cosine_basis, fourier
from phonovar.features.lpc import lpc_cepstra
from phonovar.features.mel import mel_cepstra

TIME = np.arange(4000) / 16000
AWKWARD = {
    "silence": 0 * TIME,
    "offset": 0 * TIME + 1000,
    "sine": 30000 * np.sin(2 * np.pi * 1000 * TIME),
    "hum": 30000 * np.sin(2 * np.pi * 50 * TIME),
    "nyquist": 32767 * np.cos(2 * np.pi * 8000 * TIME),
    "clipping": np.clip(1e6 * np.sin(2 * np.pi * 130 * TIME), -32768, 32767),
    "click": 32767.0 * (np.arange(len(TIME)) == 2000),
}


def resonant_noise(count):
    """It fades by 60 dB, and so passes the floor on energy."""
    noise = np.random.default_rng(0).normal(0, 1000, count) * np.logspace(0, -3, count)
    return lfilter([1], [1, -1.3, 0.8], noise).astype(np.float32)


def frames_of(samples, width, shift):
    return [samples[i : i + width].astype(float) for i in range(0, len(samples) - width + 1, shift)]


def hamming(width):
    return 0.54 - 0.46 * np.cos(2 * np.pi * np.arange(width) / (width - 1))


def plain_lpc(frame, order):
    windowed = frame * hamming(len(frame))
    lags = np.correlate(windowed, windowed, "full")[len(frame) - 1 :]
    predictor = solve_toeplitz(lags[:order], lags[1 : order + 1])
    # A minimum-phase filter's cepstrum is twice that of its magnitude.
    magnitude = np.abs(np.fft.rfft([1, *-predictor], 8192))
    return 2 * np.fft.irfft(-np.log(magnitude))[1 : order + 1]


def plain_mel(frame, rate):
    emphasised = np.array([0.03 * frame[0], *(frame[1:] - 0.97 * frame[:-1])])
    size = 2 ** int(np.ceil(np.log2(len(frame))))
    magnitude = np.abs(np.fft.rfft(emphasised * hamming(len(frame)), size))
    mels = 1127 * np.log(1 + np.fft.rfftfreq(size, 1 / rate) / 700)
    edges = np.linspace(0, mels[-1], 28)
    bands = [magnitude @ np.interp(mels, edges[k : k + 3], [0, 1, 0]) for k in range(26)]
    logs, k = np.log(np.maximum(bands, 1)), np.arange(1, 27)
    return [
        np.sqrt(2 / 26)
        * (logs @ np.cos(np.pi * j * (k - 0.5) / 26))
        * (1 + 11 * np.sin(np.pi * j / 22))
        for j in range(1, 23)
    ]


@pytest.mark.parametrize(("rate", "order"), [(8000, 12), (10000, 12), (16000, 18)])
def test_lpc_cepstra_match_the_normal_equations(rate, order):
    samples = resonant_noise(rate // 4)
    expected = [plain_lpc(frame, order) for frame in frames_of(samples, rate // 50, rate // 100)]
    assert_allclose(lpc_cepstra(samples, rate, order), expected, atol=1e-6)


@pytest.mark.parametrize(("rate", "width"), [(8000, 204), (16000, 409), (20000, 512)])
def test_mel_cepstra_match_their_definition(rate, width):
    samples = resonant_noise(3 * rate)  # more than one block of frames
    frames = frames_of(samples, width, rate // 100)
    found = mel_cepstra(samples, rate)
    assert_allclose(found[:, :-1], [plain_mel(frame, rate) for frame in frames], atol=2e-3)
    energy = np.log([frame @ frame for frame in frames])
    floored = np.maximum(energy, energy.max() - np.log(1e5))
    assert (floored > energy).any()
    assert_allclose(found[:, -1], 1 - 0.1 * (energy.max() - floored), atol=1e-5)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_signals_give_finite_features(name):
    samples = AWKWARD[name].astype(np.float32)
    mel, lpc = mel_cepstra(samples, 16000), lpc_cepstra(samples, 16000)
    assert mel.shape == (23, 23)
    assert len(lpc) == {"silence": 0, "click": 2}.get(name, 24)
    assert np.isfinite(mel).all()
    # Twelve poles inside the unit circle bound the nth coefficient by 12/n.
    assert (np.abs(lpc) <= 12 / np.arange(1, 13) + 1e-6).all()


@pytest.mark.parametrize(
    ("count", "mel", "lpc"), [(0, 0, 0), (319, 0, 0), (320, 0, 1), (409, 1, 1)]
)
def test_frames_are_not_padded(count, mel, lpc):
    samples = resonant_noise(1000)[:count]
    assert mel_cepstra(samples, 16000).shape == (mel, 23)
    assert lpc_cepstra(samples, 16000).shape == (lpc, 12)


@given(st.integers(0, 3000), st.integers(1, 12), st.integers(1, 4))
def test_blocks_hold_every_frame_once(count, width, shift):
    framing, samples = Framing(100, width, shift), np.arange(count)
    found = np.concatenate([framing.frames(block) for block in framing.blocks(samples)])
    assert found.tolist() == [frame.tolist() for frame in frames_of(samples, width, shift)]


@pytest.mark.parametrize(
    "convert",
    [
        lambda x: x,
        lambda x: x.tolist(),
        lambda x: x.astype(np.int32) << 16,
        lambda x: x / 32768,
        lambda x: (x / 32768).astype(np.float32),
        lambda x: x.astype(float),
    ],
)
def test_the_type_of_the_samples_does_not_change_the_features(convert):
    whole = resonant_noise(2000).astype(np.int16)
    lpc = [plain_lpc(frame, 12) for frame in frames_of(whole, 160, 80)]
    mel = [plain_mel(frame, 8000) for frame in frames_of(whole, 204, 80)]
    assert_allclose(lpc_cepstra(convert(whole), 8000), lpc, atol=1e-6)
    assert_allclose(mel_cepstra(convert(whole), 8000)[:, :-1], mel, atol=2e-3)


def test_floats_that_overshoot_one_are_not_taken_for_silence():
    samples = resonant_noise(2000)
    unit = 1.3 * samples / np.abs(samples).max()
    assert_allclose(mel_cepstra(unit, 8000), mel_cepstra(32768 * unit, 8000))


@given(st.integers(0, 2**32 - 1), st.integers(1, 30), st.integers(1, 7))
def test_smoothing_and_transforms_match_scipy(seed, count, size):
    values = np.random.default_rng(seed).normal(size=(count + 3, 24)).astype(np.float32)
    assert_allclose(smoothed(values, size), uniform_filter1d(values, size, axis=0), atol=1e-5)
    assert_allclose(values @ cosine_basis(24, size), dct(values, norm="ortho")[:, :size], atol=1e-5)
    window = np.hanning(24)
    assert_allclose(fourier(values, window, 24 + size), rfft(values * window, 24 + size), atol=1e-4)
