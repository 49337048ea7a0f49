import shutil
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median

import pytest
from inputs.making import RATE, left_out, problems, put, wav

from phonovar import limits
from phonovar.corpus.align import Aligner, align_recordings
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import read_audio
from phonovar.formats.labels import read_labels

pytest.importorskip("pocketsphinx")

TEXT = "She had your dark suit in greasy wash water all year."


@pytest.fixture
def timit(shared):
    return shared / "corpora/timit-sample/dr4-maeb0"


def recording(audio, text=TEXT, name="a"):
    return Recording(str(audio), "s", name, labels=f"aligned/{name}.TextGrid", transcript=text)


def align(*recordings, dictionary=None, code="1"):
    return Listing(*align_recordings(list(recordings), dictionary, code))


def test_words_fall_where_the_transcribers_put_them(timit):
    result = align(recording(timit / "sa1.wav", (timit / "sa1.txt").read_text()))
    assert (len(result.recordings), result.findings) == (1, [])
    found = read_labels("aligned/a.TextGrid", 3, RATE, kind="word")
    expected = read_labels(timit / "sa1.wrd", 3, RATE, kind="word")
    assert [word.label for word in found] == [word.label for word in expected]
    assert [w.start for w in found] == pytest.approx([w.start for w in expected], abs=0.08)
    assert [p.label for p in read_labels("aligned/a.TextGrid", 3, RATE)[:2]] == ["SH", "IY"]


def test_phone_boundaries_are_neither_early_nor_late(shared):
    aligner, errors = Aligner(), []
    for path in sorted(shared.glob("corpora/timit-sample/*/sa1.wav")):
        audio = read_audio(path)
        found = aligner.align(audio, aligner.words(TEXT))["phones"]
        marked = PhoneSet("timit").merge(read_labels(path.with_suffix(".phn"), audio.seconds, RATE))
        labels = ([phone.label.lower() for phone in phones] for phones in (found, marked))
        for i, j, size in SequenceMatcher(None, *labels).get_matching_blocks():
            errors += [found[i + k].start - marked[j + k].start for k in range(1, size)]
    assert len(errors) > 80
    assert abs(median(errors)) < 0.003


def test_all_unknown_words_are_listed_at_once():
    result = align(recording("a.wav", "The blicket"), recording("b.wav", "A wuggle, blicket!", "b"))
    assert [problem.split('"')[1] for problem in problems(result)] == ["blicket", "wuggle"]


def test_a_dictionary_adds_words(timit):
    dictionary = put("extra.dict", ";;; mine\nGREEZY  G R IY1 Z IY0\n")
    text = TEXT.replace("greasy", "greezy")
    assert not align(recording(timit / "sa1.wav", text), dictionary=dictionary).findings
    assert read_labels("aligned/a.TextGrid", 3, RATE, kind="word")[6].label == "greezy"


def test_the_forms_of_dictionaries_and_transcripts():
    lines = ["WUGGLE(2) W AH1 G # a comment", "wuggle\t0.99\t0.1\t1.0\t1.0\tw uh g", "o’x AA K S"]
    aligner = Aligner(put("extra.dict", "\n".join(lines)))
    assert aligner.pronunciations("wuggle") == ["W AH G", "W UH G"]
    assert aligner.pronunciations("o'x") == ["AA K S"]
    assert aligner.words("“Don’t,” dark-suit!") == ["don't", "dark", "suit"]


@pytest.mark.parametrize("line", ["wuggle", "wuggle w ʌ ɡ"])
def test_a_bad_dictionary_line_is_named(line):
    with pytest.raises(InputError, match=r"extra\.dict, line 2.*ARPAbet"):
        Aligner(put("extra.dict", f"blicket B L IH K\n{line}\n"))


def test_a_corrected_textgrid_is_kept_and_never_overwritten(timit):
    shutil.copyfile(timit / "sa1.wav", "a.wav")
    align(recording("a.wav"))
    textgrid = Path("aligned/a.TextGrid")
    corrected = textgrid.read_text().replace('"SH"', '"S"')
    textgrid.write_text(corrected)
    result = align(recording("a.wav", "Another blicket"), code="2")
    assert (len(result.recordings), result.findings[0].what) == (1, "corrected TextGrids")
    shutil.copyfile(timit / "sa2.wav", "a.wav")
    assert "you corrected it, but a.wav has changed" in problems(align(recording("a.wav")))[0]
    assert textgrid.read_text() == corrected


@pytest.mark.parametrize("text", [TEXT * 9, "Don't ask me to carry an oily rag.", "?"], ids=len)
def test_a_transcript_that_does_not_fit_is_left_out_until_it_is_mended(timit, text):
    result = align(recording(timit / "sa1.wav", text))
    assert left_out(result) == [("audio that does not fit its transcript", f"{timit}/sa1.wav")]
    assert not result.recordings
    assert not Path("aligned/a.TextGrid").exists()
    assert align(recording(timit / "sa1.wav")).recordings


def test_the_limit_on_length(monkeypatch):
    monkeypatch.setattr(limits, "ALIGNED_SECONDS", 0.5)
    assert "a.wav: past the aligner's limit" in problems(align(recording(wav("a.wav"))))[0]
