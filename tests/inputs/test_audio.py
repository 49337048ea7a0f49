from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import RATE, noise, put, sine, wav

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.audio import Audio, header, read_audio


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.flac", {}),
        ("a.aiff", {}),
        ("SA1.WAV", {"format": "NIST"}),
        ("b.wav", {"subtype": "PCM_24"}),
    ],
)
def test_the_container_does_not_change_the_samples(name, options):
    samples = (noise() * 32768).astype(np.int16)
    audio = read_audio(wav(name, samples, **options))
    assert np.array_equal(audio.samples, samples)
    assert audio.digest == read_audio(wav("a.wav", samples)).digest


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_each_file_is_resampled_from_its_own_rate(rate):
    audio = read_audio(wav("a.wav", sine(6, rate), rate), 8000)
    assert (audio.source_rate, audio.seconds) == header("a.wav") == (rate, 6)
    assert np.allclose(audio.samples[99:-99], 32768 * sine(6, 8000)[99:-99], atol=5)


def test_a_file_below_the_analysis_rate_is_named():
    with pytest.raises(InputError, match=r"low\.wav.*8000 Hz.*16000 Hz"):
        read_audio(wav("low.wav", rate=8000), RATE)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (put, "empty"),
        (lambda path: put(path, "speaker,word\n" * 99), "not audio"),
        (lambda path: wav(path, np.zeros(0)), "no samples"),
        (lambda path: wav(path, np.r_[noise(), np.nan], subtype="FLOAT"), "NaN"),
        (lambda path: wav(path, np.r_[noise(), np.inf], subtype="FLOAT"), "infinite"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(make, cause):
    make("bad.wav")
    with pytest.raises(InputError, match=rf"bad\.wav.*{cause}"):
        read_audio("bad.wav")


@pytest.mark.parametrize(
    "kind", ["WAV", "WAVEX", "FLAC", "AIFF", "NIST", "AU", "RF64", "W64", "CAF", "OGG", "MP3"]
)
def test_a_truncated_file_is_refused(kind):
    data = Path(wav("cut.wav", noise(5), format=kind)).read_bytes()
    assert read_audio("cut.wav").seconds == pytest.approx(5, abs=0.07 * (kind == "MP3"))
    with pytest.raises(InputError, match=r"cut\.wav.*truncated"):
        read_audio(put("cut.wav", data[: len(data) // 2]))


def test_long_tags_hide_no_truncation():
    with soundfile.SoundFile("a.wav", "w", RATE, 1) as file:
        file.title = file.artist = file.comment = "x" * 900
        file.write(noise())
    assert read_audio("a.wav").seconds == 1
    with pytest.raises(InputError, match="truncated"):
        read_audio(put("a.wav", Path("a.wav").read_bytes()[:-9000]))


def test_raw_samples_are_refused():
    with pytest.raises(InputError, match=r"a\.RAW.*convert"):
        read_audio(put("a.RAW", bytes(2000)))


@given(st.integers(0, 43), st.binary(min_size=1, max_size=4))
def test_a_damaged_header_gives_finite_samples_or_an_input_error(place, junk):
    data = Path(wav("a.wav", noise(0.05))).read_bytes()
    try:
        audio = read_audio(put("a.wav", data[:place] + junk + data[place + len(junk) :]))
    except InputError as error:
        assert "a.wav" in str(error)
    else:
        assert np.isfinite(audio.samples).all()


@pytest.mark.parametrize(("left", "right", "chosen"), [(0, 1, 2), (1, -1, 1), (0.5, 1, 2)])
def test_stereo_gives_its_loudest_channel_and_never_a_mix(left, right, chosen):
    samples = np.outer(noise() * 32768, [left, right]).astype(np.int16)
    audio = read_audio(wav("a.wav", samples))
    assert audio.channel == chosen
    assert np.array_equal(audio.samples, samples[:, chosen - 1])


def test_two_talkers_need_a_channel():
    turn = np.r_[noise(), np.zeros(RATE)]
    wav("talk.wav", np.c_[turn, turn[::-1]])
    with pytest.raises(InputError, match=r"talk\.wav.*two talkers.*channel"):
        read_audio("talk.wav")
    assert not read_audio("talk.wav", channel=2).samples[:RATE].any()
    with pytest.raises(InputError, match="no channel 3; it has 2"):
        read_audio("talk.wav", channel=3)


def test_the_limit_on_length():
    wav("long.wav", np.zeros(limits.AUDIO_HOURS * 3600 + 1), rate=1)
    with pytest.raises(InputError, match=r"long\.wav.*limit"):
        header("long.wav")


def test_public_audio_files_read_as_praat_reads_them_or_are_refused(shared):
    import parselmouth

    causes = {"_shn": "sph2pipe", "fave_stereo": "two talkers"}
    paths = sorted((shared / "formats/audio").iterdir())
    assert paths
    for path in paths:
        if cause := next((v for k, v in causes.items() if k in path.name), None):
            with pytest.raises(InputError, match=cause):
                read_audio(path)
            continue
        audio = read_audio(path)
        assert audio.seconds == pytest.approx(header(path)[1], abs=0.01), path
        if path.suffix in (".wav", ".flac", ".mp3") and "fave" not in path.name:
            expected = parselmouth.Sound(str(path)).values[audio.channel - 1] * 32768
            assert np.allclose(
                audio.samples, expected, atol=0.2 if path.suffix == ".mp3" else 0.01
            ), path


@pytest.mark.parametrize(
    "samples",
    [
        np.array([-32768, 0, 16384], np.int16),
        np.array([-(2**31), 0, 2**30], np.int32),
        np.array([-128, 0, 64], np.int8),
        np.array([0, 128, 192], np.uint8),
        np.array([-1, 0, 0.5], np.float16),
        np.array([-1, 0, 0.5], np.float32),
        np.array([-32768, 0, 16384], ">f8"),
        [-1, 0, 0.5],
        [-32768, 0, 16384],
    ],
)
def test_audio_from_an_array_is_at_16_bit_scale(samples):
    audio = Audio(samples, 8000.0)
    assert audio.samples.dtype == np.float32
    assert audio.samples.tolist() == [-32768, 0, 16384]
    assert (audio.rate, audio.source_rate, audio.seconds) == (8000, 8000, 3 / 8000)


@given(st.integers(0, 32767))
def test_audio_from_an_array_is_the_audio_of_its_file(peak):
    whole = np.random.default_rng(0).integers(-peak, peak + 1, 400).astype(np.int16)
    read = read_audio(wav("a.wav", whole))
    for samples in (whole, whole / 32768, read.samples):
        audio = Audio(samples, read.rate)
        assert np.array_equal(audio.samples, whole)
        assert audio.digest == read.digest


@pytest.mark.parametrize(
    ("samples", "rate", "cause"),
    [
        ([0.1, np.nan], RATE, "NaN"),
        ([0.1, -np.inf], RATE, "infinite"),
        (np.zeros((9, 2)), RATE, r"\(9, 2\).*one channel"),
        ([], RATE, "no samples"),
        ("a.wav", RATE, "integers or floats"),
        ([2**20], RATE, "64-bit"),
        *(([0.1], rate, "rate must be") for rate in (0, -8000, 16, 8000.5, np.nan, "8000", None)),
    ],
)
def test_audio_checks_its_arguments(samples, rate, cause):
    with pytest.raises(InputError, match=cause):
        Audio(samples, rate)


def test_resampling_only_goes_down_and_gives_what_reading_gives():
    audio = read_audio(wav("a.wav", noise(), 48_000))
    low, read = audio.resampled(8000), read_audio("a.wav", 8000)
    assert np.allclose(low.samples, read.samples, atol=0.01)
    assert (low.rate, low.source_rate, low.digest) == (read.rate, 48_000, read.digest)
    with pytest.raises(InputError, match=r"8000 Hz.*16000 Hz"):
        low.resampled(16_000)


@pytest.mark.parametrize("channel", [0, -1, 1.5, "left"])
def test_channels_count_from_one(channel):
    with pytest.raises(InputError, match="counted from 1"):
        read_audio(wav("a.wav", np.c_[noise(), noise()]), channel=channel)
