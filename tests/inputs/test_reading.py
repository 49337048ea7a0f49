from pathlib import Path

import numpy as np
import parselmouth
import pytest
from inputs.making import RATE, counts, left_out, noise, problems, put, sine, wav

from phonovar import limits
from phonovar.corpus.adapters import list_sentences
from phonovar.corpus.recordings import Recording
from phonovar.corpus.sentences import read_sentences
from phonovar.features.front_ends import MFCC
from phonovar.formats.textgrid import Interval, format_textgrid
from phonovar.identification.check import check_sentences
from phonovar.identification.gather import extract
from phonovar.identification.sets import split_sentences
from phonovar.variance.tokens import analyse_tokens

# Some boundaries fall exactly on the centres of frames.
TIMES = [0, 0.1125, 0.21, 0.3325, 0.5075, 0.7, 0.9125, 1]
PHONES = list(map(Interval, TIMES, TIMES[1:], ["sil", "s", "aa", "n", "t", "l", "sp"]))
SIGNALS = {
    "silence": np.r_[noise(0.4), np.zeros(3200), noise(0.4)],
    "sine": sine(),
    "clipping": (9 * sine()).clip(-1, 1),
}


def analyse(recordings, phone_set="arpabet"):
    return read_sentences(recordings, RATE, {"phone_set": phone_set}, Path("aligned"))


def sentence(labels, samples=None, name="a", rate=RATE):
    audio = wav(f"{name}.wav", samples, rate)
    return Recording(audio, "s", name, labels=put(f"{name}.lab", labels))


def checked(speech):
    return check_sentences(
        speech.reading, split_sentences(speech.reading.files, 1), RATE, "arpabet"
    )


def tokens(*recordings, vocalic=None):
    settings = {
        "rate": 8000,
        "order": 12,
        "sessions": "pooled",
        "min_length": 0.5,
        "max_tokens": None,
        "split": None,
        "folder": None,
    }
    return analyse_tokens(list(recordings), settings | {"vocalic": vocalic})


def test_every_label_format_gives_the_same_segments():
    def columns(unit):
        return "".join(f"{a * unit:.0f} {b * unit:.0f} {label}\n" for a, b, label in PHONES)

    paths = [
        put("ours", format_textgrid({"phones": PHONES}, 1)),
        put("timit", columns(48_000)),
        put("htk", columns(10**7)),
        put("esps", "signal a\n#\n" + "".join(f"{b} 121 {label}\n" for _, b, label in PHONES)),
        put("audacity", "".join(f"{a:f}\t{b:f}\t{label}\n" for a, b, label in PHONES)),
    ]
    for form in ("TEXT", "SHORT_TEXT", "BINARY"):
        parselmouth.read("ours").save(form, form)
        paths.append(form)
    audio = wav("a.wav", rate=48_000)
    first, *others = (analyse([Recording(audio, "s", "a", labels=path)]) for path in paths)
    assert list(first.phones.bpc) == ["FR", "VO", "NA", "PL", "AP"]
    assert list(first.frames) == list(range(10, 90))
    for speech in others:
        assert not speech.reading.findings
        assert speech.reading.files[0]["labels_digest"] == first.reading.files[0]["labels_digest"]
        assert np.array_equal(speech.frames, first.frames)


def test_every_bad_file_is_named_and_the_rest_is_read():
    speech = analyse(
        [
            sentence("0 3.4 s\n3.4 3.5 aa\n", noise(3), "late"),
            sentence("0 0.6 s\n0.5 1 aa\n", name="overlap"),
            sentence("0 0.5 s\n", name="low", rate=8000),
            sentence("0 0.5 s\n", name="good"),
        ]
    )
    late, overlap, low = checked(speech).problems
    assert late == 'late.lab: "s" runs from 0 to 3.4 s, but the recording is 3 s long'
    assert overlap.startswith('overlap.lab: "s" and "aa" overlap at 0.5')
    assert low.startswith("low.wav: its rate, 8000 Hz")
    [number] = speech.phones.recording
    assert speech.reading.files[number]["audio"] == "good.wav"


def test_what_is_clipped_or_left_out_is_counted():
    labels = "0 0.2000001 s\n0.2 0.201 t\n0.3 0.4 dx\n0.4 0.5 zz\n0.5 0.6 zz\n0.6 1.01 aa\n"
    speech = analyse([sentence(labels)])
    assert counts(speech.reading) == {
        "labels clipped to the recording": 1,
        "phones with no frame": 1,
        "flaps, glottal stops and other phones of no class": 1,
        'unknown label "zz"': 2,
    }
    assert list(speech.phones.end) == [0.2, 1]


@pytest.mark.parametrize(("unknown", "stops"), [(1, False), (2, True)])
def test_more_than_a_tenth_of_unknown_labels_stops_the_run(unknown, stops):
    labels = "".join(f"{i / 10} {(i + 1) / 10} {'ʃ' if i < unknown else 's'}\n" for i in range(10))
    found = checked(analyse([sentence(labels)])).problems
    assert any("not in the phone set arpabet" in problem for problem in found) == stops


def test_a_speaker_with_no_phone_at_all_stops_the_run():
    speech = analyse([sentence("0 1.0 sil\n")])
    [problem] = checked(speech).problems
    assert problem.startswith("a.lab: no label of this speaker")


def test_labels_of_pauses_alone_are_noted():
    assert counts(analyse([sentence("0 1.0 sil\n")]).reading) == {"labels that mark no phone": 1}


@pytest.mark.parametrize("name", SIGNALS)
def test_awkward_signals_give_finite_features(name):
    recording = sentence("0 1 aa\n", SIGNALS[name])
    speech, ([token], reading) = analyse([recording]), tokens(recording)
    for frames, found in [
        (extract(speech, MFCC, RATE), counts(speech.reading)),
        (token.cepstra, counts(reading)),
    ]:
        silent = found.get("frames of digital silence", 0)
        assert np.isfinite(frames).all()
        assert len(frames) + silent in (97, 98, 99)
        assert (silent > 10) == (name == "silence")
        assert ("audio that clips" in found) == (name == "clipping")


def test_the_chosen_channel_is_noted():
    speech = analyse([sentence("0 1 aa\n", np.c_[np.zeros(RATE), noise()])])
    assert counts(speech.reading) == {"channel 2 used, as the loudest": 1}


def test_tokens_are_left_out_with_their_reasons():
    audio = wav("a.wav", np.r_[noise(), np.zeros(RATE)])
    spans = [(0, 0.3), (0.3, 0.6), (0, 0.3), (0.6, 0.7), (1.5, 2.01)]
    found, reading = tokens(*(Recording(audio, "s", "w", start=a, end=b) for a, b in spans))
    assert [token.span for token in found if not token.left_out] == spans[:2]
    assert left_out(reading)[-3:] == [
        ("the same audio as a.wav at 0 s", "a.wav at 0 s"),
        ("token shorter than 0.5 of its cell's median", "a.wav at 0.6 s"),
        ("token with no frame", "a.wav at 1.5 s"),
    ]
    assert counts(reading)["labels clipped to the recording"] == 1


def test_a_word_is_cut_to_its_vocalic_part():
    voice = sum(sine(0.4, hertz=120 * k) / k for k in range(1, 20))
    audio = wav("a.wav", np.r_[noise(0.5) / 99, voice, noise(0.5) / 99])
    word, pause = (Recording(audio, "s", "w", start=a, end=b) for a, b in [(0.3, 1.2), (0, 0.3)])
    (voiced, unvoiced), _ = tokens(word, pause, vocalic={"floor_db": 25, "voicing": 0.35})
    assert voiced.span == pytest.approx((0.5, 0.9), abs=0.03)
    assert unvoiced.left_out == "token with no vocalic part"


@pytest.mark.parametrize("vocalic", [None, {"floor_db": 25, "voicing": 0.35}])
def test_a_point_label_is_an_empty_token(vocalic):
    [token], _ = tokens(Recording(wav("a.wav", sine()), "s", "w", start=0, end=0), vocalic=vocalic)
    assert token.left_out.startswith("token with no")


def test_a_token_past_the_end_is_a_problem():
    _, reading = tokens(Recording(wav("a.wav"), "s", "w", start=1.2, end=1.5))
    assert problems(reading) == ['a.wav: "w" runs from 1.2 to 1.5 s, but the recording is 1 s long']


def test_the_limits_on_phones_and_tokens():
    seconds = max(limits.PHONE_SECONDS, limits.TOKEN_SECONDS) + 0.5
    recording = sentence(f"0 {seconds} aa\n", noise(seconds))
    assert "s for a phone" in problems(analyse([recording]).reading)[0]
    assert "s for a token" in problems(tokens(recording)[1])[0]


def test_the_timit_sample_reads(shared):
    stem = f"{shared}/corpora/timit-sample/{{region}}-{{speaker}}/{{sentence}}"
    listing = list_sentences({"audio": f"{stem}.wav", "labels": f"{stem}.phn"})
    speech = analyse(listing.recordings, "timit")
    assert not listing.findings + problems(speech.reading)
    assert len(speech.reading.files) == 80
    assert not any(file["unknown"] for file in speech.reading.files)
    assert min(np.unique_counts(speech.phones.bpc).counts) > 200
