"""Audio as recorders, phones, browsers and pipes really save it."""

import io
from pathlib import Path

import av
import numpy as np
import parselmouth
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import RATE, noise, put, sine, wav

from phonovar.errors import InputError
from phonovar.formats.audio import BLOCK, header, read_audio

ID3V1 = b"TAG" + b"x" * 125
ID3V2 = b"ID3\4\0\0\0\0\1\0" + bytes(128)


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def encoded(kind, codec, samples, rate=RATE, target=io.BytesIO, **options):
    with av.open(data := target(), "w", kind, options=options) as container:
        stream = container.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.sample_rate, frame.pts = rate, 0
        container.mux(stream.encode(frame) + stream.encode(None))
    return data.getvalue()


def saved(name, samples=None, rate=RATE, **options):
    return Path(wav(name, samples, rate, **options)).read_bytes()


def with_size(data, size):
    place = data.index(b"data") + 4
    return data[:place] + size.to_bytes(4, "little") + data[place + 4 :]


def assert_as_in_praat(path):
    audio, sound = read_audio(path), parselmouth.Sound(str(path))
    assert len(audio.samples) == sound.n_samples
    assert np.abs(audio.samples - 32768 * sound.values[audio.channel - 1]).max() < 1
    assert header(path) == (sound.sampling_frequency, audio.seconds)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "PCM_U8", "FLOAT", "ULAW"])
@pytest.mark.parametrize("size", [0, 0x7FFF0000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF])
def test_a_streamed_wav_is_read_to_its_end(subtype, size):
    data = with_size(saved("a.wav", np.outer(noise(), [0.5, 1]), subtype=subtype), size)
    for riff in (data[4:8], bytes(4), (36).to_bytes(4, "little"), b"\xff" * 4):
        audio = read_audio(put("b.wav", data[:4] + riff + data[8:]))
        assert (audio.seconds, audio.digest) == (1, read_audio("a.wav").digest)


@pytest.mark.parametrize(
    ("kind", "codec", "options"),
    [("flac", "flac", {}), ("wav", "pcm_s16le", {"rf64": "always"}), ("aiff", "pcm_s16be", {})],
)
def test_other_streamed_files_are_read_to_their_end(kind, codec, options):
    whole = (noise() * 32768).round()
    data = encoded(kind, codec, whole / 32768, target=Pipe, **options)
    assert np.array_equal(read_audio(put("a.wav", data)).samples, whole)


def test_a_header_that_stopped_counting_is_named():
    with pytest.raises(InputError, match=r"a\.wav.*size is wrong.*4,096.*27,904"):
        read_audio(put("a.wav", with_size(saved("a.wav"), 4096)))


@pytest.mark.parametrize(
    "tail", [ID3V1, ID3V2 + b"x" * 5000, bytes(5000), b"LIST\x88\x13\0\0" + b"x" * 5000]
)
@pytest.mark.parametrize(
    ("name", "subtype"), [("a.wav", "PCM_16"), ("a.ogg", "VORBIS"), ("a.ogg", "OPUS")]
)
def test_a_trailing_tag_is_neither_audio_nor_damage(name, subtype, tail):
    data = saved(name, subtype=subtype)
    assert read_audio(put("b" + name, data + tail)).digest == read_audio(name).digest


def test_the_tags_of_an_empty_wav_are_not_audio():
    with pytest.raises(InputError, match="no samples"):
        read_audio(put("a.wav", saved("a.wav", np.zeros(0)) + b"LIST\4\0\0\0INFO"))


@pytest.mark.parametrize("subtype", ["VORBIS", "OPUS"])
def test_ogg_that_is_cut_at_a_page_or_joined_is_refused(subtype):
    data = saved("a.ogg", noise(5), subtype=subtype)
    with pytest.raises(InputError, match=r"a\.ogg: truncated.*no last page"):
        read_audio(put("a.ogg", data[: data.rindex(b"OggS")]))
    with pytest.raises(InputError, match="joined"):
        read_audio(put("a.ogg", data + saved("b.ogg", subtype=subtype)))


@pytest.mark.parametrize(("rate", "channels"), [(8000, [1]), (16_000, [1]), (44_100, [0.5, 1])])
@pytest.mark.parametrize(("before", "after"), [(b"", b""), (ID3V2, b""), (b"", ID3V1)])
@pytest.mark.parametrize("mark", [b"Xing", bytes(4)])
def test_mp3_has_praats_samples_at_praats_times(rate, channels, before, after, mark):
    samples = np.outer(np.r_[np.zeros(rate // 4), noise(0.5, rate)], channels)
    data = saved("a.mp3", samples, rate).replace(b"Xing", mark)
    assert_as_in_praat(put("a.mp3", before + data + after))


def test_a_long_variable_rate_mp3_has_no_dropout():
    count = 2 * BLOCK + 999
    swell = np.sin(np.arange(count) / 3000) ** 8
    assert_as_in_praat(wav("a.mp3", sine(count / RATE) + swell * noise(count / RATE)))


@pytest.mark.parametrize("subtype", ["VORBIS", "OPUS"])
def test_a_long_ogg_has_no_dropout(subtype):
    path = wav("a.ogg", noise(1.1 * BLOCK / RATE), subtype=subtype)
    assert np.allclose(read_audio(path).samples, 32768 * soundfile.read(path)[0], atol=0.01)


@pytest.mark.parametrize("name", ["cbr16", "vbr44_noxing"])
def test_mp3_of_real_speech(shared, name):
    assert_as_in_praat(shared / f"cases/mp3/{name}.mp3")


@pytest.mark.parametrize("tag", [b"", ID3V2])
def test_an_mp3_that_counts_its_frames_can_fall_short_of_them(tag):
    with pytest.raises(InputError, match="truncated"):
        read_audio(put("a.mp3", tag + saved("a.mp3", noise(3))[:-2000]))


@pytest.mark.parametrize(
    ("kind", "codec", "options"),
    [
        ("ipod", "aac", {}),
        ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov+delay_moov"}),
        ("webm", "libopus", {}),
        ("webm", "libopus", {"live": "1"}),
    ],
)
def test_m4a_and_webm_are_read_in_time_whatever_their_name(kind, codec, options):
    tone = sine(1, 48_000) * np.hanning(48_000)
    data = encoded(kind, codec, tone, 48_000, **options)
    audio = read_audio(put("a.wav", data), RATE)
    assert audio.seconds == header("a.wav")[1] == pytest.approx(1, abs=0.03)
    assert np.abs(audio.samples[:RATE] / 32768 - tone[::3]).max() < 0.03
    if "live" not in options:  # which does not give its length
        with pytest.raises(InputError, match=r"a\.wav.*truncated"):
            read_audio(put("a.wav", data[: len(data) // 2]))


def test_a_playlist_is_not_followed():
    wav("other.wav")
    with pytest.raises(InputError, match="not audio"):
        read_audio(put("a.wav", "ffconcat version 1.0\nfile other.wav\n"))


@pytest.mark.parametrize(
    ("kind", "codec"),
    [("mp3", "libmp3lame"), ("ipod", "aac"), ("webm", "libopus"), ("ogg", "libopus")],
)
@given(st.floats(0, 1), st.binary(min_size=1, max_size=9), st.booleans())
def test_damage_gives_finite_samples_or_an_input_error(kind, codec, where, junk, cut):
    data = encoded(kind, codec, noise(0.2))
    place = int(where * len(data))
    try:
        audio = read_audio(
            put("a.wav", data[:place] + junk + data[place + len(junk) :] * (not cut))
        )
    except InputError as error:
        assert "a.wav" in str(error)
    else:
        assert np.isfinite(audio.samples).all()
