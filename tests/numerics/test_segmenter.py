import subprocess
import sys

import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate

from benchmarks.segmenter import CONDITIONS, DELAY, agreement, labelled, painted
from phonovar.corpus.demo.design import RATE
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.recordings import Recording
from phonovar.formats.audio import Audio, read_audio
from phonovar.formats.textgrid import Interval
from phonovar.segmentation import network
from phonovar.segmentation.classes import NoSpeech, decode, find_classes
from phonovar.segmentation.table import segment
from phonovar.segments import CLASSES

TIME = np.arange(3 * 16_000) / 16_000
WHITE = np.random.default_rng(0).normal(0, 1000, len(TIME))


def tune(seconds, rate):
    """Plucked notes of a pentatonic scale, four a second, over a held bass."""
    time = np.arange(seconds * rate) / rate
    steps = np.random.default_rng(1).choice([0, 2, 4, 7, 9, 12], 4 * seconds)
    phase = 2 * np.pi * time * 262 * 2 ** (steps[(4 * time).astype(int)] / 12)
    melody = sum(np.sin(k * phase) / k for k in range(1, 7)) * np.exp(-6 * (time % 0.25))
    return 4000 * (melody + 0.5 * np.sin(2 * np.pi * 131 * time))


@pytest.fixture(scope="module")
def speech():
    """Four synthetic sentences, whose phones are known exactly."""
    speaker, parts, labels = Speaker("syn01"), [], []
    for n in range(4):
        samples, phones = speaker.sentence(Recording("", "syn01", str(n)))
        at = sum(map(len, parts)) / RATE
        labels += [Interval(at + a, at + b, PhoneSet().classify(p)[0]) for a, b, p in phones]
        parts.append(samples)
    return np.concatenate(parts).astype(np.float32), labels


def share(found, labels):
    truth = painted(labels, round(100 * labels[-1].end))
    return (painted(found, len(truth)) == truth)[truth != ""].mean()


@pytest.mark.parametrize("rate", [8_000, 11_025, 16_000, 44_100])
def test_it_finds_the_classes_of_a_synthetic_voice_at_any_rate(speech, rate):
    table = segment(Audio(soxr.resample(speech[0], RATE, rate), rate))
    assert list(table) == ["start", "end", "bpc"]
    assert table.attrs["labels"] == "model-labelled"
    assert set(table.bpc) == set(CLASSES)
    assert share(list(table.itertuples(index=False)), speech[1]) > 0.7


def test_neither_level_nor_offset_matters(speech):
    usual = find_classes(speech[0], RATE)
    assert share(find_classes(speech[0] / 10, RATE), usual) > 0.97
    assert share(find_classes(speech[0] + 2000, RATE), usual) > 0.97


def test_blocks_leave_no_seams(speech, monkeypatch):
    samples = soxr.resample(np.tile(speech[0], 3), RATE, 22_050)
    whole = network.posteriors(samples, 22_050)
    monkeypatch.setattr(network, "BLOCK_SECONDS", 5)
    assert len(samples) > 15 * 22_050
    np.testing.assert_allclose(network.posteriors(samples, 22_050), whole, atol=0.01)


def test_the_network_is_the_convolutions_that_scipy_computes():
    weights = network.load_weights()
    frames = np.random.default_rng(0).random((9, 2 * network.BANDS), np.float32)
    hidden = np.pad(frames, ((network.CONTEXT, network.CONTEXT), (0, 0)))
    for layer, step in enumerate(network.DILATIONS):
        kernel = np.zeros((2 * step + 1, *weights[f"taps{layer}"].shape[1:]))
        kernel[::step] = weights[f"taps{layer}"]
        sums = np.hstack([correlate(hidden, unit.T, "valid", "fft") for unit in kernel.T])
        hidden = (sums + weights[f"bias{layer}"]).clip(0) + (hidden[step:-step] if layer else 0)
    expected = hidden @ weights["output"] + weights["output_bias"]
    np.testing.assert_allclose(network.forward(frames, weights), expected, atol=1e-3)
    assert network.WEIGHTS.stat().st_size < 1e6


@pytest.mark.parametrize(
    ("samples", "rate", "reason"),
    [
        (0 * TIME, 16_000, "only silence"),
        (WHITE, 16_000, "noise"),
        (WHITE, 8_000, "noise"),
        ((WHITE / 1500).round(), 16_000, "noise"),
        (WHITE.cumsum() / 20, 16_000, "noise"),
        (8000 * np.sin(2 * np.pi * 440 * TIME), 16_000, "tones"),
        (8000 * (120 * TIME % 1), 16_000, "tones"),
        (tune(5, 16_000), 16_000, "music"),
        (tune(5, 8_000), 8_000, "music"),
        (WHITE[:480], 16_000, "too short"),
        (WHITE, 6_000, "below 8000 Hz"),
    ],
)
def test_what_is_not_speech_gets_a_reason_and_no_segments(samples, rate, reason):
    with pytest.raises(NoSpeech, match=reason):
        find_classes(samples, rate)


def test_music_and_silence_around_speech_get_no_segments(speech):
    hiss = np.resize(WHITE / 100, 8 * RATE)
    found = find_classes(np.concatenate([tune(40, RATE), hiss, speech[0], hiss]), RATE)
    assert share([Interval(a - 48, b - 48, bpc) for a, b, bpc in found], speech[1]) > 0.7
    assert 48 < found[0].start < found[-1].end < 48 + speech[1][-1].end


def test_a_boundary_lies_between_frames_and_an_onset_parts_two_phones_of_a_class():
    kinds = [network.PAUSE] * 10 + [4] * 5 + [0] + [4] * 4 + [3] * 12 + [network.PAUSE] * 10
    outputs = np.eye(network.ONSET + 1)[kinds]
    outputs[[21, 26], network.ONSET] = 0.9
    assert decode(outputs) == [
        (0.1078, 0.2078, "VO"),
        (0.2078, 0.2678, "PL"),
        (0.2678, 0.3278, "PL"),
    ]


@given(st.integers(0, 2**32), st.integers(1, 60))
def test_segments_are_in_order_and_none_is_shorter_than_the_aligners(seed, runs):
    rng = np.random.default_rng(seed)
    kinds = np.repeat([4, *rng.integers(network.MUSIC, size=runs)], [12, *rng.integers(1, 9, runs)])
    outputs = np.eye(network.ONSET + 1)[kinds]
    outputs[:, network.ONSET] = rng.random(len(kinds))
    times = np.array([found[:2] for found in decode(outputs)])
    assert (np.diff(times.ravel()) >= 0).all()
    assert np.diff(times).min() > 0.0299
    assert 0 < times.min() < times.max() < len(kinds) / 100 + 0.0156


def test_finding_classes_needs_no_heavy_library():
    code = "import sys, phonovar.segmentation.classes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "torch", "pocketsphinx", "parselmouth"} & set(loaded)


@pytest.mark.parametrize(("condition", "least"), [("clean", 0.8), ("telephone", 0.8)])
def test_it_agrees_with_the_aligner_on_other_speakers(shared, condition, least):
    paths = sorted(shared.glob("corpora/librispeech/*/*/*/*.flac"))[::20]
    sentences = [labelled(path, path.with_suffix(".lab"), delay=DELAY) for path in paths]
    assert agreement(sentences, CONDITIONS[condition]) > least


def test_mandarin_shanghai_starts_with_a_fricative_and_a_vowel(shared):
    paths = sorted(shared.glob("corpora/words/*/shanghai_05.flac"))
    heard = [" ".join(segment(read_audio(path)).bpc) for path in paths]
    assert sum("FR VO" in classes for classes in heard) >= 0.75 * len(paths) > 0
