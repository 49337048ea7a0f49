from pathlib import Path

import numpy as np
import pytest
import soxr
from making import counts, left_out, noise, problems, put, sine, wav

from phonovar.corpus.demo.design import RATE
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.recordings import Recording
from phonovar.corpus.sentences import read_sentences
from phonovar.formats.audio import read_audio
from phonovar.formats.textgrid import Interval, format_textgrid, read_tiers
from phonovar.segmentation.table import segment
from phonovar.segments import CLASSES

GRID = Path("grids/ann/a-1.TextGrid")


def speech(rate=16_000):
    samples, _ = Speaker("ann").sentence(Recording("", "ann", "1"))
    return soxr.resample(samples / 32768, RATE, rate)


def read(*paths, code="", **mapping):
    recordings = [Recording(path, "ann", Path(path).stem) for path in paths]
    return read_sentences(recordings, 8_000, mapping, Path("grids"), code)


@pytest.mark.parametrize("phone_set", ["arpabet", "timit", "ipa", "sampa"])
def test_a_class_is_a_label_in_every_phone_set(phone_set):
    assert [PhoneSet(phone_set).classify(bpc) for bpc in CLASSES] == [(c, c) for c in CLASSES]


@pytest.mark.parametrize("rate", [8_000, 16_000])
def test_a_corpus_gets_the_librarys_segments_and_says_that_a_model_made_them(rate):
    found = read(wav("a-1.wav", speech(rate), rate))
    table = segment(read_audio("a-1.wav"))
    assert found.phones.bpc.tolist() == table.bpc.tolist()
    np.testing.assert_allclose(found.phones.start, table.start)
    assert counts(found.reading) == {"model-labelled recordings, from the audio alone": 1}
    assert "model-labelled" in read_tiers(GRID)[1].intervals[0].label


def test_a_correction_is_used_and_outlives_a_new_model():
    before = read(wav("a-1.wav", speech(48_000), 48_000)).phones.bpc.tolist()
    GRID.write_text(corrected := GRID.read_text().replace('"VO"', '"NG"', 1))
    after = read("a-1.wav", code="new")
    before[before.index("VO")] = "NA"
    assert after.phones.bpc.tolist() == before
    assert GRID.read_text() == corrected
    assert counts(after.reading) == {"corrected TextGrids": 1}


def test_what_holds_no_speech_is_named_and_left_out_on_every_run():
    sounds = {"a-1": speech(), "blip": speech()[8000:8480], "hum": sine(2), "mute": 0 * noise()}
    paths = [wav(f"{name}.wav", samples) for name, samples in sounds.items()]
    for _ in range(2):
        reading = read(*paths).reading
        assert [file["text"] for file in reading.files] == ["a-1"]
        assert not problems(reading)
        assert left_out(reading) == [
            ("shorter than 0.1 s, too short to find speech in", "blip.wav"),
            ("no speech, only music or tones", "hum.wav"),
            ("no speech, only silence", "mute.wav"),
        ]
    assert list(Path().rglob("*.TextGrid")) == [GRID]


def test_a_correction_of_an_unknown_recording_is_found_under_its_name_of_format_1():
    text = format_textgrid({"phones": [Interval(0.2, 0.4, "M")]}, 1)
    former = put("unknown/aligned/unknown/q_call_wav-7e76237f.TextGrid", text)
    recording = Recording(wav("q/call.wav"), "unknown", "call")
    assert read_sentences([recording], 8_000, {}, Path("unknown/aligned")).phones.bpc == ["NA"]
    assert Path("unknown/aligned/unknown/call.TextGrid").read_text() == text
    assert not Path(former).exists()
