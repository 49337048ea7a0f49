import numpy as np
import pytest
from scipy.signal import lfilter, resample_poly

from phonovar.features.excitation import VOICE
from phonovar.features.spectrum import BANDS

SHARPNESS, SHAPES, PERIOD, CLARITY = BANDS, slice(BANDS + 1, BANDS + 13), -6, -5


def vowel(hertz, formants=(600, 1200, 2600), opening=0.9):
    """Pulses that swell and then stop, as the vocal folds' do, through resonances."""
    samples = np.zeros(16000)
    samples[:: round(16000 / hertz)] = 3000
    samples = lfilter([1, -1], [1, -2 * opening, opening**2], samples[::-1])[::-1]
    for formant in formants:
        samples = lfilter([1], [1, -1.94 * np.cos(2 * np.pi * formant / 16000), 0.94], samples)
    return samples / samples.std() * 3000 + np.random.default_rng(0).normal(size=16000)


def mean_rows(samples, rate=16000):
    return VOICE(samples.astype(np.float32), rate)[5:-5].mean(axis=0, dtype=float)


@pytest.mark.parametrize("hertz", [100, 125, 160, 200, 320])
def test_the_pitch_is_that_of_the_pulses(hertz):
    assert 8000 / 60 / np.exp(mean_rows(vowel(hertz))[PERIOD] / 4) == pytest.approx(hertz, rel=0.03)


def test_noise_has_neither_pulses_nor_a_period():
    voiced, noise = map(mean_rows, (vowel(125), np.random.default_rng(1).normal(0, 3000, 16000)))
    assert voiced[SHARPNESS] > 2 * noise[SHARPNESS]
    assert voiced[CLARITY] > 1.5 * noise[CLARITY]


def test_polarity_gain_and_rate_change_nothing():
    samples = vowel(125)
    np.testing.assert_allclose(mean_rows(-0.5 * samples), mean_rows(samples), atol=0.05)
    higher = mean_rows(resample_poly(samples, 3, 1), 48000)
    np.testing.assert_allclose(higher[BANDS:], mean_rows(samples)[BANDS:], atol=0.1)


def test_the_pulses_shape_follows_the_source_and_not_the_microphone():
    plain = mean_rows(vowel(125))[SHAPES]
    thin = mean_rows(lfilter([1, -0.7], [1], vowel(125)))[SHAPES]
    tense = mean_rows(vowel(125, opening=0.6))[SHAPES]
    assert np.linalg.norm(thin - plain) < np.linalg.norm(tense - plain) / 3


@pytest.mark.parametrize("size", [0, 408, 409, 5000])
def test_silence_gives_finite_rows(size):
    assert np.isfinite(VOICE(np.zeros(size, np.float32), 16000)).all()
