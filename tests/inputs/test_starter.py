from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from making import ODD_NAMES, put, wav

from phonovar.corpus.demo.design import RATE, WORDS
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.patterns import Pattern
from phonovar.corpus.recordings import Listing, Recording
from phonovar.formats.textgrid import Interval, format_textgrid
from phonovar.pipeline.guess.layout import layouts
from phonovar.pipeline.starter import EXAMPLE, propose

NAMES = ["ann", "bob", "cem", "dee", "eva", "fay"]
SAID = list(WORDS)[:4]


@cache
def said(speaker="ann", word=SAID[0], take=0):
    return Speaker(speaker).word(Recording("", speaker, word), take)[0] / 32768


@cache
def sentence():
    samples, phones = Speaker("ann").sentence(Recording("", "ann", "1"))
    return samples / 32768, phones


def fill(template, samples, *values):
    for row in product(*values):
        wav(template.format(*row), samples, RATE)


def corpus(study, text=None):
    return yaml.safe_load(text or propose(Path()).config)[study]["corpus"]


def test_a_folder_with_no_recordings_gets_the_example():
    for path in ("results/demo/s1/a_1.wav", ".snakemake/s1/a_1.wav", "__MACOSX/s1/a_1.wav"):
        wav(path)
    starter = propose(Path())
    assert (starter.config, starter.ready) == (EXAMPLE.read_text(), False)
    assert "no recordings" in starter.summary


def test_names_with_no_speaker_get_advice():
    fill("{}.wav", sentence()[0], ["a", "b", "c"])
    assert "Give each speaker a folder" in propose(Path()).summary


@pytest.mark.parametrize(
    ("template", "pattern"),
    [
        ("s{}/{}_{}.wav", "{speaker}/{word}_{take}.wav"),
        ("all/{1}/P{0}-{2}.WAV", "all/{word}/{speaker}-{take}.WAV"),
        ("rep{2} {1} spk{0}.flac", "{take} {word} {speaker}.flac"),
        ("s{0}/s{0}_{1}_{2}_cut.wav", "{speaker}/{speaker}_{word}_{take}_cut.wav"),
        ("s{0}/2024-05-0{0}/{1}/{2}.wav", "{speaker}/{session}/{word}/{take}.wav"),
        ("site{0}/s{0}/{1}_{2}.wav", None),
    ],
)
def test_words_are_read_from_names_that_say_who_speaks(template, pattern):
    fill(template, said(), "12", ["up", "on"], "123")
    starter = propose(Path())
    assert starter.ready == bool(pattern)
    assert corpus("variance", starter.config) == (pattern and {"audio": pattern})
    assert "speaker" in starter.summary.splitlines()[3].partition("->")[2]


def test_it_asks_where_it_cannot_tell_speaker_from_word_and_one_edit_answers():
    fill("{}/{}_{}.wav", said(), ["rose", "mark"], ["bill", "pat"], "12")
    starter = propose(Path())
    assert not starter.ready and "QUESTION" in starter.config and "QUESTION" in starter.summary
    assert corpus("variance", starter.config) is None
    for pattern in ("{speaker}/{word}_{take}.wav", "{word}/{speaker}_{take}.wav"):
        answered = starter.config.replace(f'# audio: "{pattern}', f'audio: "{pattern}')
        assert corpus("variance", answered) == {"audio": pattern}


@pytest.mark.parametrize("pattern", ["{speaker}_{word}_{take}.wav", "{word}_{speaker}_{take}.wav"])
def test_it_hears_which_part_is_the_word(pattern):
    for speaker, word, take in product(NAMES, SAID, "12"):
        wav(pattern.format(speaker=speaker, word=word, take=take), said(speaker, word), RATE)
    assert corpus("variance") == {"audio": pattern}


def test_long_files_of_takes_are_split_at_pauses():
    takes = np.concatenate([np.pad(said(take=n), RATE // 4) for n in range(5)])
    fill("rec/s{}_{}.wav", takes, "12", ["up", "on"])
    assert corpus("variance") == {"audio": "rec/{speaker}_{word}.wav", "split": "pauses"}


def test_word_lists_with_textgrids_need_to_be_told_their_spans():
    words = [Interval(n / 4, n / 4 + 0.22, word) for n, word in enumerate(["had", "hid"] * 3)]
    fill("{}_day{}.wav", sentence()[0], NAMES[:2], "12")
    for path in Path().glob("*.wav"):
        put(path.with_suffix(".TextGrid"), format_textgrid({"notes": words[:1], "item": words}, 2))
    starter = propose(Path())
    assert not starter.ready and "spans" not in corpus("variance", starter.config)
    assert corpus("variance", starter.config.replace("# spans: word", "spans: word")) == {
        "audio": "{speaker}_{session}.wav",
        "labels": "{speaker}_{session}.TextGrid",
        "tier": "item",
        "spans": "word",
    }


def test_takes_marked_by_praat_get_their_word_from_the_name():
    takes = [Interval(n / 2, n / 2 + 0.3, "sounding") for n in range(3)]
    fill("s{}_{}.wav", sentence()[0], "12", ["up", "on"])
    for path in Path().glob("*.wav"):
        put(path.with_suffix(".TextGrid"), format_textgrid({"silences": takes}, 2))
    assert corpus("variance")["labels"] == "{speaker}_{word}.TextGrid"


def test_one_label_file_for_all_recordings_is_found():
    fill("{}/{}.wav", sentence()[0], NAMES[:2], "ab")
    rows = "".join(f"{a * 1e7:.0f} {b * 1e7:.0f} {phone}\n" for a, b, phone in sentence()[1])
    entries = [f'"*/{path.with_suffix(".lab")}"\n{rows}.\n' for path in Path().glob("*/*.wav")]
    put("out/aligned.mlf", "#!MLF!#\n" + "".join(entries))
    assert corpus("identification")["labels"] == "out/aligned.mlf"


def test_words_and_sentences_side_by_side_give_both_studies_and_strays_are_named():
    fill("words/s{}/{}_{}.wav", said(), "12", ["up", "on"], "123")
    fill("read/{}/{}.wav", sentence()[0], NAMES[:2], "1234")
    wav("mic test.wav")
    phones = [Interval(a, b, "ʃaŋə"[n % 4]) for n, (a, b, _) in enumerate(sentence()[1])]
    for speaker, n in product(NAMES[:2], "1234"):
        put(f"grids/{speaker}/{n}.TextGrid", format_textgrid({"phones": phones}, phones[-1].end))
    starter = propose(Path())
    assert corpus("variance", starter.config) == {"audio": "words/{speaker}/{word}_{take}.wav"}
    assert corpus("identification", starter.config) == {
        "audio": "read/{speaker}/{sentence}.wav",
        "labels": "grids/{speaker}/{sentence}.TextGrid",
        "phone_set": "ipa",
    }
    assert starter.summary.endswith("(1): mic test.wav")


@pytest.mark.parametrize(
    ("text", "transcripts"),
    [("THE END OF IT", {"transcripts": "{speaker}/{session}/*.trans.txt"}), ("DAS ENDE", {})],
)
def test_tables_of_transcripts_are_used_if_they_are_english(text, transcripts):
    pytest.importorskip("pocketsphinx")
    for speaker, n in product("1234", "12"):
        name = f"{speaker}/{speaker}0{n}/{speaker}-{speaker}0{n}"
        fill(name + "-{}.flac", sentence()[0], "01")
        put(f"{name}.trans.txt", "".join(f"{Path(name).name}-{k} {text}\n" for k in "01"))
    audio = {"audio": "{speaker}/{session}/{sentence}.flac"}
    assert corpus("identification") == audio | transcripts


def test_odd_names_stay_text_and_damaged_files_stop_nothing():
    speakers = [*ODD_NAMES, "a\nb: c", 'a"b']
    fill('my "data" {{1}}/{}/{}.wav', sentence()[0], speakers, "12")
    put('my "data" {1}/001/1.wav', "not audio")
    found = Pattern(corpus("identification")["audio"]).find(Listing())
    assert {fields["speaker"] for fields in found.values()} == set(speakers)


def test_a_manifest_is_used():
    put("takes.csv", "Audio;Speaker;Word\nx.wav;ann;up\n")
    assert corpus("variance") == {"manifest": "takes.csv"}


@given(
    st.lists(st.tuples(*[st.text("ab1_- .", min_size=1, max_size=4)] * 2), min_size=1, unique=True)
)
def test_every_recording_is_in_a_layout_that_spells_its_path(names):
    paths = [f"x{folder}/{name}.wav" for folder, name in names]
    found = layouts(paths)
    assert sorted(p for layout in found for p in [*layout.rows, *layout.misfits]) == sorted(paths)
    for layout in found:
        pattern = layout.pattern({i: str(i) for i in layout.values})
        assert all(pattern.format(*row) == path for path, row in layout.rows.items())


@pytest.mark.parametrize(
    ("name", "study", "audio", "labels"),
    [
        ("words", "variance", "{speaker}/{word}_{take}.flac", None),
        ("fsdd", "variance", "recordings/{word}_{speaker}_{take}.wav", None),
        ("librispeech", "identification", "{part}/{speaker}/{session}/{sentence}.flac", ".lab"),
        ("vcc2016", "identification", "{part}/{speaker}/{sentence}.flac", None),
        ("timit-sample", "identification", "{speaker}/{sentence}.wav", ".phn"),
    ],
)
def test_public_corpora_need_no_edit(shared, name, study, audio, labels):
    folder = shared / "corpora" / name
    mapping = corpus(study, propose(folder).config)
    assert mapping["audio"] == str(folder / audio)
    assert mapping.get("labels") == (labels and str((folder / audio).with_suffix(labels)))
