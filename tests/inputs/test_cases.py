"""Files as users bring them, through the public library and the corpus check."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import soundfile
import yaml
from inputs.making import put, wav
from runs import SENTENCES, Run, write_sentences, write_words

import phonovar as pv
from phonovar.corpus.reading import Reading
from phonovar.corpus.sentences import read_sentences
from phonovar.formats.labels import read_labels
from phonovar.formats.textgrid import Interval, format_textgrid

QUICK = {"models": ["V1"], "classes": ["VO"], "resamples": 200}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    write_words(folder, ["ann"])
    write_sentences(folder, count=4)
    return folder


@pytest.fixture
def takes(made):
    """Rows of audio, speaker, word, start and end: the middle of each take, in milliseconds."""
    paths = sorted(made.glob("words/ann/we_*.wav"))
    ends = [round(1000 * soundfile.info(path).duration) - 100 for path in paths]
    return pd.DataFrame(
        {"audio": paths, "speaker": "ann", "word": "men", "start": 100, "end": ends}
    )


@pytest.fixture
def labels(made):
    """The phones of each sentence, by speaker and id."""
    shutil.copytree(made / "sentences", "sentences")
    paths = sorted(Path("sentences").glob("*/*.lab"))
    return {(path.parent.name, path.stem): read_labels(path, 10, 16_000) for path in paths}


def cells(table, **keys):
    table.to_csv("m.csv", index=False)
    return pv.separate_variance(pv.read_corpus(manifest="m.csv", **keys), states=2)


def read(**mapping):
    """Each recording's phones by speaker and sentence, and the account of reading them."""
    corpus, phones, readings = pv.read_corpus(**mapping), {}, []
    for speaker, recordings in corpus.speakers.items():
        own = read_sentences(recordings, 16_000, corpus.mapping, Path("aligned"))
        readings.append(own.reading)
        for i, file in enumerate(own.reading.files):
            phones[speaker, file["text"]] = own.phones.phone[own.phones.recording == i].tolist()
    return phones, corpus.listing.findings + Reading.join(readings).findings


@pytest.fixture
def case(shared, tmp_path):
    def mapping(name):
        shutil.copytree(shared / "cases" / name, tmp_path, dirs_exist_ok=True)
        config = yaml.safe_load(Path("config.yaml").read_text())
        return config.get("identification", config.get("variance"))["corpus"]

    return mapping


def test_headings_units_and_capitals_leave_a_manifests_result_the_same(takes):
    seconds = takes.assign(start=takes.start / 1000, end=takes.end / 1000)
    clean = cells(seconds, spans="vocalic")
    assert clean.frames[0] != cells(takes.drop(columns=["start", "end"])).frames[0]
    headed = seconds.rename(columns={"start": "start (s)", "end": "End [s]"})
    headed.loc[0, "word"] = "Men"
    assert cells(headed, spans="vocalic").equals(clean)
    assert cells(takes, spans="vocalic", time_unit="milliseconds").equals(clean)


def test_a_blank_time_stops_the_study(takes):
    takes.loc[1, ["start", "end"]] = None
    with pytest.raises(pv.InputError, match=r"m\.csv, line 3"):
        cells(takes, spans="vocalic", time_unit="milliseconds")


def test_only_words_are_tokens_and_each_has_one_spelling():
    marks = ["silent", "men", "<unk>", "Men", "[cough]", "men", "E", "e"]
    intervals = [Interval(i / 8, (i + 1) / 8, mark) for i, mark in enumerate(marks)]
    put("ann.TextGrid", format_textgrid({"silences": intervals}, 1))
    wav("ann.wav")
    corpus = pv.read_corpus(audio="{speaker}.wav", labels="{speaker}.TextGrid", spans="word")
    assert corpus.recordings.word.tolist() == ["men", "men", "men", "E", "e"]
    assert corpus.findings.level.tolist() == ["left out", "note", "note"]


def mlf(labels, name="*/{}/{}.lab"):
    entries = (
        [f'"{name.format(*key)}"', *(f"{a * 1e7:.0f} {b * 1e7:.0f} {c}" for a, b, c in rows), "."]
        for key, rows in labels.items()
    )
    return put("all.mlf", "\n".join(["#!MLF!#", *(line for entry in entries for line in entry)]))


def ctm(labels):
    rows = ((f"{s}_{n}", *row) for (s, n), own in labels.items() for row in own)
    return put("all.ctm", "".join(f"{n} 1 {a:.4f} {b - a:.4f} {c}_I\n" for n, a, b, c in rows))


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("write", [mlf, ctm])
def test_one_file_of_all_labels_gives_the_same_scores(labels, write):
    expected = pv.identify(pv.read_corpus(**SENTENCES), **QUICK)
    corpus = pv.read_corpus(audio=SENTENCES["audio"], labels=write(labels))
    assert pv.identify(corpus, **QUICK).equals(expected)


def test_a_recording_that_a_ctm_lacks_is_named(labels):
    (speaker, sentence), _ = labels.popitem()
    corpus = pv.read_corpus(audio=SENTENCES["audio"], labels=ctm(labels))
    assert corpus.findings["where"].tolist() == [f"sentences/{speaker}/{sentence}.wav"]
    assert len(corpus.recordings) == 7


def test_one_set_of_times_never_labels_two_recordings(labels):
    anns = {key: rows for key, rows in labels.items() if key[0] == "ann"}
    with pytest.raises(pv.InputError, match=r"all\.mlf, line 3: cannot tell whether"):
        pv.read_corpus(audio=SENTENCES["audio"], labels=mlf(anns, "*/{1}.lab"))
    put("ann.lab", "0 0.5 AA")
    with pytest.raises(pv.InputError, match=r"ann\.lab would label both"):
        pv.read_corpus(audio=SENTENCES["audio"], labels="{speaker}.lab")


def test_tables_of_transcripts_by_a_pattern_and_text_in_a_manifest():
    for name in ("ann/1", "ann/2", "bob/1"):
        put(f"{name}.wav")
    put("ann/text", "ann-1 SO IT IS\nann-2 NO\n")
    put("bob/text", "bob-1 YES\n")
    corpus = pv.read_corpus(audio="{speaker}/{sentence}.wav", transcripts="{speaker}/text")
    assert corpus.recordings.transcript.tolist() == ["SO IT IS", "NO", "YES"]
    rows = "audio,speaker,sentence,Transcription\nann/1.wav,ann,1,So\nann/2.wav,ann,2,\n"
    corpus = pv.read_corpus(manifest=put("m.csv", rows))
    assert corpus.recordings.transcript.tolist() == ["So"]
    assert corpus.findings["where"].tolist() == ["ann/2.wav"]


def test_the_check_says_how_it_read_doubtful_files(labels, tmp_path):
    for (speaker, sentence), phones in labels.items():
        phones[1] = phones[1]._replace(label="spn")
        text = format_textgrid({"ann - phones": phones}, phones[-1].end)
        put(f"sentences/{speaker}/{sentence}.TextGrid", text)
    corpus = SENTENCES | {"labels": "sentences/{speaker}/{sentence}.TextGrid"}
    table = put("speakers.csv", "Speaker;Group\nANN;a\nbob;b\n")
    output = Run(tmp_path, {"speaker_table": table, "identification": {"corpus": corpus}})("check")
    assert "speech marked as unclear, such as spn (8)" in output
    assert 'tier "ann - phones" was read for speaker bob' in output
    assert 'row "ANN" was read as speaker ann' in output


@pytest.mark.parametrize("name", ["elan-tab-export", "textgrid-indented"])
def test_exported_and_indented_labels(case, name):
    phones, findings = read(**case(name))
    assert phones["ann", "s1"][:2] == ["AY", "F"]
    assert len(phones) == 8
    assert not [finding for finding in findings if finding.level == "problem"]


def test_spn_is_counted_as_speech_left_out(case):
    _, findings = read(**case("mfa-spn-uncounted"))
    assert sum(f.times for f in findings if f.level == "left out" and "spn" in f.what) == 8


@pytest.mark.parametrize(
    ("name", "sentence", "expected"),
    [
        ("ampersand", "s3", "DH EY K EY M (AE|AH) N D W EH N T"),
        ("brackets", "s3", "DH EY K EY M (AE|AH) N D W EH N T"),
        ("edge-apostrophe", "s4", ".* IH N K L UW D IH N"),
    ],
)
def test_marks_signs_and_apostrophes_in_transcripts(case, name, sentence, expected):
    pytest.importorskip("pocketsphinx")

    phones, findings = read(**case(f"transcript-{name}"))
    for speaker in ("ann", "bob"):
        assert re.fullmatch(expected, " ".join(phones[speaker, sentence]))
    assert {finding.what for finding in findings} == {"model-labelled recordings"}


@pytest.mark.parametrize("name", ["m4a", "wav-size-zero"])
def test_audio_from_phones_and_streams(case, name):
    assert pv.separate_variance(pv.read_corpus(**case(name))).tokens.tolist() == [3]


def test_librispeech_with_a_misspelt_word(shared):
    pytest.importorskip("pocketsphinx")
    source, name = shared / "corpora/librispeech/enrolled/121/121726", "121-121726-0004"
    text = (source / "121-121726.trans.txt").read_text()
    put(f"121/121726/{name}.flac", (source / f"{name}.flac").read_bytes())
    put("121/121726/121-121726.trans.txt", text.replace("HEAVEN", "HEVVEN"))
    phones, findings = read(
        audio="{speaker}/{session}/{sentence}.flac",
        transcripts="{speaker}/{session}/{speaker}-{session}.trans.txt",
    )
    assert phones["121", name][:5] == ["HH", "EH", "V", "AH", "N"]
    assert ("guessed pronunciations", "hevven HH EH V AH N") in [f[1:3] for f in findings]
