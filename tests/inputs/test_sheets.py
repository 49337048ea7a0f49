import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import put

from phonovar.corpus.own import list_sentences, list_tokens
from phonovar.errors import InputError
from phonovar.formats.sheets import read_sheet, read_speaker_table, read_transcripts

HEADER = "audio,speaker,word,start,end\n"
CLEAN = HEADER + "rec/a.wav,José,null,0.25,1.5\nrec/b.wav,NA,no,2,3\nrec/c.wav,010,on,,\n"
EXCEL = (
    "Recordings, spring;;;;\r\n\r\nAudio;Speaker ;Word;Start;End\r\n"
    "rec\\a.wav;José;null;0,25;1,5\r\n;;;;\r\nrec\\b.wav;NA;no;2;3\r\nrec\\c.wav;010;on;;\r\n"
)


def tokens(text, encoding="utf-8", spans="word"):
    return list_tokens({"manifest": put("data/m.csv", text, encoding), "spans": spans})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", [CLEAN, CLEAN.replace(",", "\t"), EXCEL], ids=range(3))
def test_a_manifest_reads_the_same_however_it_was_saved(text, encoding):
    listing = tokens(text, encoding)
    assert not listing.findings
    assert [(*r[:3], r.start, r.end) for r in listing.recordings] == [
        ("data/rec/a.wav", "José", "null", 0.25, 1.5),
        ("data/rec/b.wav", "NA", "no", 2, 3),
        ("data/rec/c.wav", "010", "on", None, None),
    ]


def test_a_sampa_stress_mark_merges_no_rows():
    listing = tokens('audio\tword\tspeaker\na.wav\t"a:\ts1\nb.wav\t"i:\ts2\n')
    assert [(r.text, r.speaker) for r in listing.recordings] == [('"a:', "s1"), ('"i:', "s2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column named audio"),
        ("audio,talker,word\n", "no column named speaker"),
        ("audio,speaker,word,Word\n", "two columns named word"),
        (HEADER + "a.wav,s,w,0,5,1,5\n", "line 2: 7 cells under 5"),
        (HEADER + 'a.wav,s,"a:,0,1\nb.wav,s,"i:,0,1\n', "line 2: a stray or unclosed quote"),
        (HEADER + 'a.wav,s,w,0.5,"1,200"\n', "line 2.*one decimal mark"),
    ],
)
def test_a_manifest_that_cannot_be_read_is_named_with_its_cause(text, message):
    with pytest.raises(InputError, match=rf"m\.csv.*{message}"):
        tokens(text)


def test_times_need_spans():
    with pytest.raises(InputError, match="spans: word"):
        tokens(CLEAN, spans=None)


def test_every_bad_row_is_reported_at_once():
    listing = tokens(HEADER + "a.wav,,w,0,1\na.wav,s,w,2,1\na.wav,s,w,1,\na.wav,s,w,0,1\n")
    assert [p.split(":")[0] for p in listing.problems] == [f"data/m.csv, line {n}" for n in "234"]
    assert len(listing.recordings) == 1


def test_rows_marked_as_left_out_stay_out():
    listing = tokens("audio,speaker,word,left_out\na.wav,s,w,cough\nb.wav,s,w,\n")
    assert [r.audio for r in listing.recordings] == ["data/b.wav"]
    assert "cough" in listing.findings[0].what


def test_a_manifest_of_sentences():
    rows = "audio,speaker,sentence,labels,set,channel\na.wav,s,1,a.lab,2.0,2\nb.wav,s,2\nc,s,3,c,5"
    listing = list_sentences({"manifest": put("m.csv", rows), "tier": "mine"})
    [recording] = listing.recordings
    assert recording[4:8] == (2, "a.lab", "mine", 2)
    assert listing.problems == ['m.csv, line 4: set is "5", not a whole number from 1 to 4']
    assert listing.findings[1].where == "b.wav"


@pytest.mark.parametrize("title", ["", "Speaker\n"])
def test_a_speaker_table(title):
    table = read_speaker_table(put("s.csv", title + "Speaker;Group\n001;NA\n01;b\n01;b\n"))
    assert table == {"001": {"group": "NA"}, "01": {"group": "b"}}


def test_a_speaker_table_without_speakers_is_refused():
    with pytest.raises(InputError, match="its speaker column is empty"):
        read_speaker_table(put("s.csv", "speaker,group\n,x\n"))


def test_a_speaker_cannot_have_two_different_rows():
    with pytest.raises(InputError, match="line 3: a second, different row for a"):
        read_speaker_table(put("s.csv", "speaker,group\na,x\na,y\n"))


@pytest.mark.parametrize(
    "text",
    [
        "01\tWell, so it is.\n02\tNo\n",
        "01 Well, so it is.\n02 No\n",
        'id,text\n01,"Well, so it is."\n02,No\n',
        "01;Well, so it is.\n\n02;No;\n",
        "Text\tSentence\tRemark\nWell, so it is.\t01\tchecked\nNo\t02\t\n",
    ],
)
def test_a_table_of_transcripts(text):
    texts = read_transcripts(put("t.txt", text))
    assert (texts["01"], texts["02"]) == ("Well, so it is.", "No")


def test_transcripts_with_neither_tabs_nor_punctuation():
    assert read_transcripts(put("t.txt", "01 so it is\n02 no\n")) == {"01": "so it is", "02": "no"}


def test_a_sentence_cannot_have_two_texts():
    with pytest.raises(InputError, match="line 2: a second, different text for 1"):
        read_transcripts(put("t.txt", "1\tyes\n1\tno\n"))


CELLS = st.text('ab01 ,;"éʃ李', min_size=1, max_size=6).map(str.strip).filter(bool)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_reads_back(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("speaker", "word"), *rows])
    found = read_sheet(put("x.csv", text.getvalue()), ["speaker", "word"])
    assert [(row["speaker"], row["word"]) for _, row in found] == rows


@given(st.binary(max_size=30) | st.text('a1,;\t"\n\r .-\\', max_size=30).map(str.encode))
def test_junk_gives_recordings_or_an_input_error(junk):
    try:
        assert all(r.speaker and r.text for r in tokens(HEADER.encode() + junk).recordings)
        assert all(read_transcripts(put("data/t.txt", junk)).values())
    except InputError as error:
        assert str(error).startswith("data/")
