import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import ODD_NAMES, left_out, put, wav

from phonovar import limits
from phonovar.corpus.adapters import list_sentences, list_tokens
from phonovar.corpus.patterns import Pattern
from phonovar.corpus.recordings import Listing
from phonovar.errors import InputError

PAIRS = {"audio": "{speaker}/{sentence}.wav", "labels": "{speaker}/{sentence}.TextGrid"}


def sentences(*paths, **mapping):
    for path in paths:
        put(path)
    return list_sentences(mapping or PAIRS)


def pairs(*stems):
    return [stem + suffix for stem in stems for suffix in (".wav", ".TextGrid")]


def test_extensions_pair_in_any_case():
    [recording] = sentences("s/A.WAV", "s/A.textgrid").recordings
    assert (recording.audio, recording.labels) == ("s/A.WAV", "s/A.textgrid")


def test_similar_and_odd_names_are_all_distinct():
    stems = ["s1/a", "s1/a 2", "s1/01", "s2/01", *(f"{name}/a" for name in ODD_NAMES)]
    listing = sentences(*pairs(*stems))
    assert not listing.findings
    assert {f"{r.speaker}/{r.text}": r.labels for r in listing.recordings} == {
        stem: f"{stem}.TextGrid" for stem in stems
    }


def test_an_accent_in_two_parts_is_the_same_name():
    [recording] = sentences("s/e\u0301.wav", "s/é.TextGrid").recordings
    assert recording.text == "é"


def test_litter_from_macos_is_ignored():
    listing = sentences(*pairs("s/a", "s/._a", "__MACOSX/a"), "s/.DS_Store")
    assert (len(listing.recordings), listing.findings) == (1, [])


def test_nothing_is_dropped_silently():
    listing = sentences(*pairs("s/a"), "s/b.wav", "s/c.TextGrid", "s/d.flac")
    assert sorted(where for _, where in left_out(listing)) == [
        "s/b.wav",
        "s/c.TextGrid",
        "s/d.flac",
    ]


def test_other_fields_match_anything_and_files_pair_on_the_shared_ones():
    [recording] = sentences(
        "a[1]/x/s_mon_2/t.wav",
        "lab/t-s.lab",
        audio="a[1]\\*\\{speaker}_{session}_{set}\\{sentence}.wav",
        labels="lab/{sentence}-{speaker}.lab",
    ).recordings
    assert recording[1:8] == ("s", "t", "mon", None, "lab/t-s.lab", None, 2)


def test_a_name_that_parses_in_two_ways_is_a_problem():
    put("a_b_c.wav")
    [problem] = list_tokens({"audio": "{speaker}_{word}.wav"}).problems
    assert "speaker=a_b, word=c" in problem
    assert "speaker=a, word=b_c" in problem


def test_two_label_files_for_one_recording_are_a_problem():
    labels = "{by}/{speaker}{sentence}.lab"
    listing = sentences("s/a.wav", "x/sa.lab", "y/sa.lab", audio=PAIRS["audio"], labels=labels)
    assert listing.problems == ["s/a.wav: both x/sa.lab and y/sa.lab could belong to it"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"audio": "rec/{speaker}/{sentence}.wav"}, "no file matches"),
        ({"audio": "{speaker}/*.wav"}, "needs {sentence}"),
        ({"audio": "**/{speaker}/{sentence}.wav"}, "one word in braces"),
        ({"audio": "{speaker/{sentence}.wav"}, "one word in braces"),
        ({"labels": "a.lab"}, "needs the fields"),
        ({"labels": "{sentence}.lab"}, "would label both"),
    ],
)
def test_a_wrong_pattern_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        sentences(*pairs("s/a", "t/a"), "a.lab", **PAIRS | change)


@pytest.mark.parametrize("source", ["all.tsv", "text/{sentence}.txt"])
def test_transcripts_come_from_a_table_or_a_file_each(source):
    put("all.tsv", "a\tHello there\n")
    put("text/a.txt", "Hello there")
    listing = sentences("s/a.wav", "t/a.wav", "t/b.wav", audio=PAIRS["audio"], transcripts=source)
    assert [(r.labels, r.transcript) for r in listing.recordings] == [(None, "Hello there")] * 2
    assert [where for _, where in left_out(listing)] == ["t/b.wav"]


def test_long_recordings_give_a_token_for_each_word():
    wav("s.wav")
    put("s.txt", "0\t0.2\tSIL\n0.2\t0.5\tnull\n0.6\t0.9\tno\n")
    mapping = {"audio": "{speaker}.wav", "labels": "{speaker}.txt"}
    tokens = list_tokens(mapping | {"spans": "word"}).recordings
    assert [(t.text, t.start, t.end) for t in tokens] == [("null", 0.2, 0.5), ("no", 0.6, 0.9)]
    with pytest.raises(InputError, match="spans: vocalic"):
        list_tokens(mapping)


def test_the_limit_on_files(monkeypatch):
    monkeypatch.setattr(limits, "RECORDINGS", 1)
    with pytest.raises(InputError, match="limit of 1 recordings"):
        sentences(*pairs(*(f"s/{i}" for i in range(6))))


@given(st.text("{}*a1_[(\\/", max_size=10))
def test_a_junk_pattern_gives_an_input_error(text):
    with pytest.raises(InputError, match="pattern"):
        Pattern(f"empty/{text}").find(Listing())
