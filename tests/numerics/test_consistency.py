"""The parts of the consistency measure, on arrays."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter
from scipy.spatial.distance import cdist

from phonovar.features.bands import Spectrogram, band_powers, equalised, spectrogram
from phonovar.features.frames import Framing
from phonovar.features.pauses import find_takes
from phonovar.features.vocalic import vocalic_span, vocalic_spans, voice_measures
from phonovar.features.warping import STEP_COSTS, follow, ring_distances
from phonovar.features.words import find_words, runs
from phonovar.variance.consistency.distances import LIFTER, PARTNERS, compare
from phonovar.variance.consistency.measure import measure, spatiotemporal_index, timing
from phonovar.variance.consistency.speakers import with_intervals

RATE = 10_000
SEEDS = st.integers(0, 2**32 - 1)


def voice(seconds, formant=1200, low=1.0, high=1.0):
    """Harmonics of 125 Hz, with a peak at 250 Hz and another at `formant`."""
    hertz = 125 * np.arange(1, 31)[:, None]
    gains = low * np.exp(-(((hertz - 250) / 120) ** 2)) + high * np.exp(
        -(((hertz - formant) / 300) ** 2)
    )
    return 2000 * (gains * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).sum(
        0
    )


def recorded(*parts, seed=0):
    """With 0.3 s of quiet before and after. A number is a pause of so many seconds."""
    pieces = [np.zeros(round(p * RATE)) if np.isscalar(p) else p for p in (0.3, *parts, 0.3)]
    samples = np.concatenate(pieces)
    return (samples + np.random.default_rng(seed).normal(0, 5, len(samples))).astype(np.float32)


def glides(count, random, scatter=1.0, reverse=False):
    """Takes in which a peak glides up the bands."""
    takes = []
    for _ in range(count):
        start, end = random.normal([6, 17], scatter)
        centres = np.linspace(start, end, random.integers(18, 23))[:: -1 if reverse else 1, None]
        power = np.exp(-(((np.arange(24) - centres) / 3) ** 2)) + 0.01
        takes.append(Spectrogram(1e6 * power * random.lognormal(0, 0.5, power.shape), np.ones(24)))
    return takes


def measured(takes, sessions=None):
    return measure(takes, np.zeros(len(takes)) if sessions is None else sessions)


@given(SEEDS, st.integers(2, 9), st.integers(2, 8))
def test_distances_are_those_of_the_textbook_recursion(seed, frames, count):
    takes = np.random.default_rng(seed).normal(size=(count, frames, 3))
    found = np.stack(ring_distances(takes, count // 2), axis=2)
    for a, step in np.ndindex(count, count // 2):
        (warped, unwarped), b = found[a, step], (a + step + 1) % count
        costs, totals = cdist(takes[a], takes[b]), np.full((frames + 1, frames + 1), np.inf)
        totals[0, 0] = 0
        for (i, j), cost in np.ndenumerate(costs):
            totals[i + 1, j + 1] = cost + min(
                totals[i, j] + cost, totals[i, j + 1], totals[i + 1, j]
            )
        assert [warped, unwarped] == pytest.approx(
            [totals[-1, -1] / 2 / frames, costs.mean()], 1e-3
        )


@given(SEEDS)
def test_following_a_template_finds_the_cheapest_of_all_paths(seed):
    random = np.random.default_rng(seed)
    template, *takes = (random.normal(0, 3, (n, 2)) for n in (4, 1, 6, 3))
    for take, found in zip(takes, follow(template, takes), strict=True):
        costs = cdist(template, take)
        totals = {
            path: costs[range(4), path].sum() + STEP_COSTS[np.diff(path)].sum()
            for path in product(range(len(take)), repeat=4)
            if set(np.diff(path)) <= {0, 1, 2, 3}
        }
        assert totals[tuple(found)] == pytest.approx(min(totals.values()), abs=1e-3)


@given(st.lists(st.booleans(), max_size=20))
def test_runs_rebuild_their_mask(mask):
    assert [i for a, b in runs(np.array(mask)) for i in range(a, b)] == list(np.flatnonzero(mask))


@given(st.lists(st.booleans(), max_size=20), st.integers(1, 4))
def test_runs_bridge_gaps_up_to_a_length(mask, gap):
    text = "".join(".x"[own] for own in mask)
    expected = [list(found.span()) for found in re.finditer(rf"x(\.{{0,{gap}}}x)*", text)]
    assert runs(np.array(mask), gap).tolist() == expected


@given(SEEDS)
def test_periodicity_is_the_peak_of_the_low_band_s_autocorrelation(seed):
    samples, window = np.random.default_rng(seed).normal(0, 99, 400), np.hanning(400)
    magnitudes = abs(np.fft.rfft((samples - samples.mean()) * window, 576))
    hertz = np.fft.rfftfreq(576, 1 / RATE)
    correlation = np.fft.irfft(magnitudes * ((hertz >= 60) & (hertz <= 2000)))
    taper = np.correlate(window, window, "full")[399:]
    expected = (correlation[20:166] / taper[20:166]).max() * taper[0] / correlation[0]
    found = voice_measures(samples.astype(np.float32), Framing.at(RATE, 0.04))[0]
    assert found == pytest.approx([expected], abs=1e-4)


@pytest.mark.parametrize("rate", [8000, 11025, 44100])
def test_the_bands_hold_a_tone_s_power_at_any_rate(rate):
    tone = 100 * np.sin(2 * np.pi * 1000 * np.arange(rate) / rate)
    assert band_powers(tone, rate)[5:-5].sum(axis=1) == pytest.approx(100**2 / 2, rel=0.01)


def test_variability_follows_the_speaker_and_not_the_microphone():
    random = np.random.default_rng(0)
    steady, loose = (glides(12, random, scatter) for scatter in (0.3, 2))
    usual = measured(steady).figures
    cells = with_intervals(pd.DataFrame([usual, measured(loose).figures]).assign(tokens=12))
    assert cells.low[1] > cells.high[0]
    tilt = np.geomspace(1, 30, 24)
    bright = [Spectrogram(t.power * tilt * random.uniform(1, 9), t.noise) for t in steady]
    for found in (measured(bright), measured(steady[:6] + bright[6:], np.arange(12) // 6)):
        assert found.figures["variability"] == pytest.approx(usual["variability"], rel=0.02)


def test_another_word_is_flagged_and_hardly_counts():
    random = np.random.default_rng(1)
    takes = glides(15, random, 0.5)
    found = measured(takes + glides(1, random, reverse=True))
    assert found.outliers[-1] and found.outliers.sum() <= 2
    usual = measured(takes).figures["variability"]
    assert found.figures["variability"] == pytest.approx(usual, rel=0.02)


@pytest.mark.parametrize("count", [5, 20])
def test_intervals_cover_the_value_for_endless_takes(count):
    random = np.random.default_rng(0)
    truth = measured(glides(1500, random)).figures["variability"]
    cells = [measured(glides(count, random)).figures for _ in range(200)]
    table = with_intervals(pd.DataFrame(cells).assign(tokens=count))
    assert 0.9 <= ((table.low < truth) & (truth < table.high)).mean() <= 0.98


@pytest.mark.parametrize("count", [3, 4, 40, 41, 42, 90])
def test_takes_meet_all_others_or_an_even_sample_of_them(count):
    takes = np.random.default_rng(0).normal(size=(count, 4, 11))
    found = compare(takes)
    ratios = {(i, j): found.ratios[i, k] for (i, k), j in np.ndenumerate(found.partners) if i != j}
    assert len(ratios) == count * min(count - 1, PARTNERS)
    assert ratios == pytest.approx({(j, i): ratio for (i, j), ratio in ratios.items()}, 1e-4)
    warped, unwarped = ring_distances(takes[[0, found.partners[0, -1]]] * LIFTER, 1)
    assert found.ratios[0, -1] == pytest.approx(warped[0, 0] / unwarped[0, 0], 1e-4)


def test_the_profile_peaks_where_the_takes_differ():
    random = np.random.default_rng(0)
    takes = glides(20, random, 0.1)
    for take in takes:
        take.power[-5:, 15:] *= random.lognormal(0, 2, 9)
    found = measured(takes)
    frame, band = np.unravel_index(found.spread.argmax(), found.spread.shape)
    assert min(frame, found.profile.argmax()) >= len(found.profile) - 6 and band >= 15


def test_timing_and_sti_by_hand():
    paths = np.outer([1, 1.1], np.arange(100))
    assert timing(paths, np.array([[1], [0]])) == pytest.approx(10 / np.sqrt(12), rel=1e-3)
    ramp = np.linspace(-1, 1, 50)
    assert spatiotemporal_index([ramp, 3 * ramp + 7]) == pytest.approx(0, abs=1e-9)
    expected = np.sqrt(2) * np.abs(ramp / ramp.std()).sum()
    assert spatiotemporal_index([ramp, -ramp]) == pytest.approx(expected)


def test_the_snr_is_that_of_the_word():
    word = voice(0.4)
    takes = [spectrogram(recorded(word, seed=seed), RATE).part(32, 68) for seed in range(3)]
    noise = 5**2 * 3600 / 5000  # the share that lies in the bands
    assert measured(takes).figures["snr_db"] == pytest.approx(
        10 * np.log10(word.var() / noise), abs=1
    )


@pytest.mark.parametrize(
    ("rest", "end"),
    [
        ([voice(0.1, low=0.4, high=0), voice(0.04, high=0.2)], 0.55),  # a voice bar and a release
        ([voice(0.15, low=0.8, high=0.07)], 0.7),  # a nasal
        ([0.15, voice(0.2, 1800) / 4], 0.9),  # another syllable
    ],
)
def test_a_vowel_ends_at_a_closure_but_not_at_a_nasal_or_between_syllables(rest, end):
    span = vocalic_span(recorded(voice(0.25), *rest), RATE)
    assert np.divide(span, RATE) == pytest.approx([0.3, end], abs=0.025)


def test_the_settings_move_the_cut():
    samples = recorded(voice(0.2) / 6, voice(0.2))
    assert vocalic_span(samples, RATE)[0] < 3200 < 4800 < vocalic_span(samples, RATE, floor_db=8)[0]
    assert vocalic_span(samples, RATE, voicing=1) is None


def test_a_take_keeps_the_syllable_that_the_others_have():
    random = np.random.default_rng(0)
    whispered = lfilter([1], [1, -0.8, 0.9], random.normal(0, 150, 2000))
    endings = [voice(0.2, 1800) / 3] * 4 + [whispered]
    takes = [recorded(0.05 * i, voice(0.25), 0.1, x, seed=i) for i, x in enumerate(endings)]
    assert vocalic_span(takes[4], RATE)[1] < 8000
    alignment = find_words(equalised([spectrogram(x, RATE) for x in takes], np.zeros(5)))
    spans = np.divide(vocalic_spans(takes, RATE, alignment, 25, 0.35), RATE)
    assert spans == pytest.approx(0.05 * np.arange(5)[:, None] + [0.3, 0.85], abs=0.03)


@given(SEEDS)
def test_takes_are_found_between_uneven_pauses_at_uneven_levels(seed):
    random, word = np.random.default_rng(seed), np.r_[voice(0.2), np.zeros(800), voice(0.2, 1800)]
    pauses = random.uniform(0.4, 2, 6).round(2)
    samples = recorded(*(p for gap in pauses for p in (word * random.uniform(0.3, 1), gap)))
    starts = 30 + 100 * np.cumsum(np.r_[0, pauses[:-1] + 0.48])
    takes, _ = find_takes(spectrogram(samples, RATE))
    assert len(takes) == 6 and (takes[:, 0] < starts).all() and (takes[:, 1] > starts + 48).all()


@pytest.mark.parametrize(
    "samples", [np.zeros(30_000), np.ones(9), voice(3), recorded(3), recorded(voice(1))]
)
def test_without_pauses_there_are_no_takes(samples):
    assert not len(find_takes(spectrogram(samples, RATE))[0])
