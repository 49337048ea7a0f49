"""The numerical parts of voice comparison."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import logsumexp
from scipy.stats import multivariate_normal

from phonovar.corpus.demo.design import RATE
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.recordings import Recording
from phonovar.features.spectrum import BANDS, CENTRES, WIDTHS, log_spectra
from phonovar.identification.voices import channels
from phonovar.identification.voices.calibration import (
    log_posteriors,
    log_ratios,
    shipped_calibration,
)
from phonovar.identification.voices.conditions import CONDITIONS
from phonovar.identification.voices.mixtures import RIDGE, Mixture, adapted_ratios, log_likelihoods
from phonovar.identification.voices.models import mean_vector, vector_sums
from phonovar.identification.voices.network import CONTEXTS, shapes_and_levels, shipped_network
from phonovar.segments import Segments


@pytest.mark.parametrize("rate", [8000, 11025, 16000, 44100])
def test_a_tone_has_the_same_band_and_power_at_every_rate(rate):
    def spectrum(rate):
        tone = 1000 * np.sin(2 * np.pi * CENTRES[30] * np.arange(rate) / rate)
        return log_spectra(tone, rate).astype(float).mean(axis=0)

    assert spectrum(rate).argmax() == 30
    assert spectrum(rate)[30] - spectrum(16000)[30] == pytest.approx(0, abs=0.05)


def test_simulated_noise_is_like_real_noise():
    random = np.random.default_rng(0)
    real = np.exp(log_spectra(random.normal(0, 100, 160_000), 16000), dtype=np.float32)[None]
    made = channels.noise(real, np.array([10.0]), np.array([0.0]), random)
    assert (real.mean(axis=1) @ WIDTHS) / (made.mean(axis=1) @ WIDTHS) == pytest.approx(10, 0.02)
    assert np.log(made).std(axis=1) == pytest.approx(np.log(real).std(axis=1), rel=0.35)


def test_one_component_is_the_gaussian_of_its_frames_and_the_prior():
    random = np.random.default_rng(0)
    everyone, own = (random.normal(mean, 1, (n, 3)) for mean, n in ((0, 900), (2, 50)))
    mixture = Mixture.fit(everyone, 1, 0).adapted(own, relevance=25)
    both, weights = np.vstack([everyone, own]), np.repeat([25 / 900, 1], [900, 50])
    covariance = np.cov(both.T, aweights=weights, bias=True) + RIDGE * np.eye(3)
    expected = multivariate_normal(np.average(both, 0, weights), covariance).logpdf(own)
    assert log_likelihoods(mixture.coefficients[None], own)[:, 0] == pytest.approx(expected, 1e-4)


@given(st.integers(0, 2**32 - 1), st.integers(1, 700))
def test_the_likeliest_components_give_nearly_the_ratio_of_all(seed, count):
    random = np.random.default_rng(seed)
    centres = random.normal(0, 4, (12, 5))
    frames = (centres[random.integers(12, size=3000)] + random.normal(size=(3000, 5))).astype("f4")
    everyone = Mixture.fit(frames, 12, 2)
    own = np.array([everyone.adapted(frames + shift).coefficients for shift in (0.2, -0.3)])
    tests = frames[:count]
    exact = log_likelihoods(own, tests) - log_likelihoods(everyone.coefficients[None], tests)
    assert adapted_ratios(own, everyone, tests) == pytest.approx(exact, abs=0.05)


@pytest.mark.parametrize("condition", CONDITIONS)
def test_the_network_gives_what_all_its_units_would(condition):
    samples = Speaker("ann").sentence(Recording("", "ann", "001"))[0]
    spectra = log_spectra(samples, RATE).astype(np.float32)
    shapes, levels = shapes_and_levels(spectra, condition.band)
    flow = np.hstack([shapes, levels - levels.mean()]).astype(float)
    for depth, (context, layer) in enumerate(zip(CONTEXTS, shipped_network().layers, strict=False)):
        times = np.arange(0, len(flow), 1 if depth else 2)
        inputs = np.hstack([flow[(times + own).clip(0, len(flow) - 1)] for own in context])
        flow = (inputs @ layer[:-1] + layer[-1]).clip(0) + (flow if depth in (1, 2) else 0)
    found = shipped_network().hidden(Segments.of([spectra]), condition.band).frames
    np.testing.assert_allclose(found, flow, atol=1e-3)


@given(st.lists(st.integers(1, 12), min_size=1, max_size=5))
def test_pooling_before_the_last_layer_changes_no_vector(lengths):
    frames = np.random.default_rng(0).normal(size=(sum(lengths), BANDS)).astype(np.float32)
    pieces = Segments(frames, np.array(lengths))
    hidden, last = (
        shipped_network().hidden(pieces, CONDITIONS[0].band),
        shipped_network().layers[-1],
    )
    own = np.split(hidden.frames @ last[:-1] + last[-1], hidden.starts[1:])
    vectors = [rows.repeat(2, axis=0)[:n] for rows, n in zip(own, lengths, strict=True)]
    sums = np.array([rows.sum(axis=0) for rows in vectors])
    assert vector_sums(CONDITIONS[0], pieces, pieces.owners) == pytest.approx(sums, abs=1e-3)
    expected = np.vstack(vectors).mean(axis=0)
    assert mean_vector(CONDITIONS[0], pieces) == pytest.approx(expected, abs=1e-3)


@given(st.lists(st.integers(1, 12), min_size=2, max_size=5), st.sampled_from(CONDITIONS))
def test_a_segment_is_heard_alone_and_whatever_its_gain(lengths, condition):
    frames = np.random.default_rng(0).normal(size=(sum(lengths), BANDS)).astype(np.float32)
    together = shipped_network().hidden(Segments(frames, np.array(lengths)), condition.band)
    last = Segments.of([frames[-lengths[-1] :] + 5 + 9 * (1 - condition.band)])
    alone = shipped_network().hidden(last, condition.band).frames
    assert together.take([len(lengths) - 1]).frames == pytest.approx(alone, abs=1e-3)


@given(arrays(float, st.integers(1, 6), elements=st.floats(-30, 30)))
def test_ratios_and_posteriors_obey_bayes(log_odds):
    posteriors, count = log_posteriors(log_odds), len(log_odds)
    assert logsumexp(posteriors) == pytest.approx(0, abs=1e-9)
    for k, ratio in enumerate(log_ratios(log_odds)):
        after = posteriors[k] - logsumexp(np.delete(posteriors, k))
        assert after == pytest.approx(ratio + np.log(1 / (2 * count - 1)), abs=1e-9)


@pytest.mark.parametrize("experts", [2, 3])
@pytest.mark.parametrize("condition", range(len(CONDITIONS)))
def test_a_better_match_never_lowers_the_odds_and_no_speech_says_nothing(experts, condition):
    calibration, frames = shipped_calibration(experts == 3), np.array([0, 25, 200, 10**6])
    worse, better = (np.full((4, 5, experts), score) for score in (0.2, 0.2))
    better[:, 0] += 0.1
    low, high = (calibration.log_odds(own, frames, condition)[:, 0] for own in (worse, better))
    assert low[0] == high[0] == 0 and (high[1:] > low[1:]).all()
