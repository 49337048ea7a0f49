import re
import shutil
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import RATE, left_out, problems, put, wav

from phonovar import limits
from phonovar.corpus.align import Aligner
from phonovar.corpus.g2p import from_spelling
from phonovar.corpus.labelling import Labeller
from phonovar.corpus.numerals import readings
from phonovar.corpus.phones import PhoneSet
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import Listing, Recording
from phonovar.corpus.textgrids import StoredGrid
from phonovar.errors import InputError
from phonovar.formats.audio import read_audio
from phonovar.formats.dictionary import read_dictionary
from phonovar.formats.labels import read_labels

pytest.importorskip("pocketsphinx")

TEXT = "She had your dark suit in greasy wash water all year."


@pytest.fixture
def timit(shared):
    return shared / "corpora/timit-sample/dr4-maeb0"


@pytest.fixture(scope="module")
def aligner(tmp_path_factory):
    entries = "<unk> spn\n[bracketed]\tspn\n!sil sil\nincludin' IH N K L UW D IH N\nc++ S IY\n"
    return Aligner(put(tmp_path_factory.mktemp("mfa") / "extra.dict", entries))


def recording(audio, text=TEXT, name="a"):
    return Recording(str(audio), "s", name, transcript=text)


def align(*recordings, dictionary=None, code="1"):
    reading = Reading()
    labeller = Labeller(dictionary, code, reading)
    done = []
    for own in recordings:
        with reading.collecting():
            done += [own] * labeller.label(own, StoredGrid(Path(f"aligned/{own.text}.TextGrid")))
    return Listing(done, [f for f in reading.findings if f.what != "model-labelled recordings"])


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


def test_an_unknown_word_is_guessed_and_listed(timit):
    [note] = align(recording(timit / "sa1.wav", TEXT.replace("greasy", "greezy"))).findings
    assert (note.what, note.where) == ("guessed pronunciations", "greezy G R IY Z IY")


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


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("[noise] They came <unk> and {breath} went. (laughs)", "they came and went"),
        ("They came & went (or so); R&D", "they came and went or so r and d"),
        ("goin', includin’ 'em; Prof. 'Round' C++", "goin' includin' 'em prof. round c++"),
        ("don`t don´t donʼt don‘t don′t", "don't don't don't don't don't"),
        ("4,000 men--the 21st, $3.50; B12 in 1984.", "4,000 men the 21st $3.50 b 12 in 1984"),
        ("at -5 or .5, covid-19", "at -5 or .5 covid 19"),
    ],
)
def test_transcripts_as_they_are_typed(aligner, typed, spoken):
    assert aligner.words(typed) == spoken.split()


@pytest.mark.parametrize("sign", "+@#/=°½[☺")
def test_no_character_vanishes(aligner, sign):
    with pytest.raises(InputError, match=f'cannot tell how "{re.escape(sign)}"'):
        aligner.words(f"one {sign} two")


@given(text=st.text("ab1 '.,-&$%é", max_size=12))
def test_every_letter_and_digit_is_in_a_word(aligner, text):
    with suppress(InputError):
        found = "".join(aligner.words(text))
        assert re.findall(r"\w", found) == re.findall(r"\w", text.replace("&", "and"))


@pytest.mark.parametrize(
    ("numeral", "reading"),
    [
        ("4,000", "four thousand"),
        ("1984", "nineteen eighty four"),
        ("1905", "nineteen oh five"),
        ("105", "a hundred and five"),
        ("21st", "twenty first"),
        ("1980s", "nineteen eighties"),
        ("007", "oh oh seven"),
        ("-3.25%", "minus three point two five percent"),
        ("$3.50", "three dollars and fifty cents"),
        ("$1", "one dollar"),
        ("10:05", "ten oh five"),
    ],
)
def test_numerals_have_their_usual_readings(numeral, reading):
    assert reading in readings(numeral)


def test_guesses(aligner):
    assert aligner.guess("blicket") == "B L IH K IH T"
    assert aligner.pronunciations("blicket") == ["B L IH K IH T"]
    assert aligner.guess("4,000") == "F AO R TH AW Z AH N D"
    assert aligner.guess("includin'") == "IH N K L UW D IH N"
    assert [aligner.guess(word) for word in ("李", "иван", "1/2", "5-10", "")] == [None] * 5


@pytest.mark.parametrize("word", "church judge bird sofa thing yellow voice mouth measure".split())
def test_regular_spellings_give_the_dictionarys_phones(aligner, word):
    assert from_spelling(word) in aligner.pronunciations(word)


def test_a_misspelt_word_aligns_where_the_right_one_does(aligner, timit):
    audio, words = read_audio(timit / "sa1.wav"), aligner.words(TEXT)
    expected = aligner.align(audio, words)["words"]
    words[6] = "greecy"
    aligner.guess("greecy")
    assert [w[:2] for w in aligner.align(audio, words)["words"]] == [w[:2] for w in expected]


@pytest.mark.parametrize(
    "text", ["Word,Pronunciation\nwug,W AH1 G", '"wug";"W AH G"', "WUG [wug] 1e-05 w ah g sp"]
)
def test_a_dictionary_from_a_spreadsheet_or_htk(text):
    [(_, word, phones)] = read_dictionary(put("extra.dict", text))
    assert (word.lower(), phones) == ("wug", ["W", "AH", "G"])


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
    assert "you corrected it, but its audio has changed" in problems(align(recording("a.wav")))[0]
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
