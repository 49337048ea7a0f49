import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import put, wav

from phonovar.corpus.manifests import manifest_columns, read_manifest
from phonovar.corpus.speakers import speaker_table
from phonovar.errors import InputError
from phonovar.formats.sheets import guard, read_sheet, unguard
from phonovar.formats.transcripts import is_transcript_table, read_transcripts

HEADER = "audio,speaker,word,start,end\n"
CLEAN = HEADER + "rec/a.wav,José,null,0.25,1.5\nrec/b.wav,NA,no,2,3\nrec/c.wav,010,on,0,1\n"
EXCEL = (
    "Recordings, spring;;;;\r\n\r\nAudio;Speaker ;Word;Start;End\r\n"
    "rec\\a.wav;José;null;0,25;1,5\r\n;;;;\r\nrec\\b.wav;NA;no;2;3\r\nrec\\c.wav;010;on;0;1\r\n"
)


def tokens(text, encoding="utf-8", spans="word", **keys):
    mapping = {"manifest": put("data/m.csv", text, encoding), "spans": spans, **keys}
    return read_manifest(mapping, ["audio", "speaker", "word"])


def speakers(text, names, encoding="utf-8"):
    return speaker_table(put("s.csv", text, encoding), names, ["group", "sex"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", [CLEAN, CLEAN.replace(",", "\t"), EXCEL], ids=range(3))
def test_a_manifest_reads_the_same_however_it_was_saved(text, encoding):
    listing = tokens(text, encoding)
    assert not listing.findings
    assert [(*r[:3], r.start, r.end) for r in listing.recordings] == [
        ("data/rec/a.wav", "José", "null", 0.25, 1.5),
        ("data/rec/b.wav", "NA", "no", 2, 3),
        ("data/rec/c.wav", "010", "on", 0, 1),
    ]


def test_a_sampa_stress_mark_merges_no_rows():
    listing = tokens('audio\tword\tspeaker\na.wav\t"a:\ts1\nb.wav\t"i:\ts2\n', spans=None)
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
    listing = tokens(
        "audio,speaker,word,left_out\na.wav,s,w,cough\nb.wav,s,w,\nc,s,w,NA", spans=None
    )
    assert [r.audio for r in listing.recordings] == ["data/b.wav", "data/c"]
    assert "cough" in listing.findings[0].what


@pytest.mark.parametrize(
    ("header", "times", "keys"),
    [
        ("start (s),End [s]", "0.25,1.5", {}),
        ("Onset,Offset", "0.25,1.5", {}),
        ("StartTime,end_time", "0:00.25,0:01.5", {}),
        ("t_start,duration", "0.25,1.25", {}),
        ("start_ms,end", "250,1500", {}),
        ("start,end,onset,stop", "0.25,1.5,0.3,p", {}),
        ("start,end", "250,1500", {"time_unit": "milliseconds"}),
        ("start,end", "4000,24000", {"time_unit": "samples"}),
    ],
)
def test_times_are_used_whatever_their_heading_and_unit(header, times, keys):
    wav("data/a.wav")
    [token] = tokens(f"audio,speaker,word,{header}\na.wav,s,w,{times}\n", **keys).recordings
    assert (token.start, token.end) == (0.25, 1.5)


@pytest.mark.parametrize(
    ("header", "times", "keys", "message"),
    [
        ("Anfang,Ende", "0,1", {}, "spans is set, but none of its columns.*anfang"),
        ("start (s),end (s)", "0,1", {"spans": None}, "has times"),
        ("vowel onset", "0.2", {"spans": None}, '"vowel onset" looks like a time'),
        ("start", "0.2", {}, "needs a start and an end"),
        ("start,end", ",", {}, "are empty"),
        ("start (s),end (s)", "0,1", {"time_unit": "samples"}, "time_unit says otherwise"),
        ("a,b", "0,1\na.wav,s,v,1,2", {"spans": None}, "line 3: a second word in a.wav"),
    ],
)
def test_times_that_cannot_be_used_are_refused(header, times, keys, message):
    with pytest.raises(InputError, match=rf"m\.csv.*{message}"):
        tokens(f"audio,speaker,word,{header}\na.wav,s,w,{times}\n", **keys)


@pytest.mark.parametrize("times", [",", "NA,NA", '"1,200","1,700"'])
def test_a_row_without_a_usable_span_is_never_the_whole_file(times):
    listing = tokens(f"{HEADER}a.wav,s,w,0,500\nb.wav,s,w,{times}\n", time_unit="milliseconds")
    assert [r.audio for r in listing.recordings] == ["data/a.wav"]
    assert "m.csv, line 3" in listing.problems[0]


def words(*names):
    rows = "".join(f"{i}.wav,s,{name}\n" for i, name in enumerate(names))
    listing = tokens(f"audio,speaker,word\n{rows}", spans=None)
    return [r.text for r in listing.recordings], [f.what for f in listing.findings]


def test_capitals_make_another_word_only_in_phonetic_spelling():
    assert words("Men", "men", "men") == (["men"] * 3, ['"men" and "Men" were read as one word'])
    assert words("ice\u00a0cream", "ice  cream") == (["ice cream"] * 2, [])
    assert words("sIt", "sit")[0] == ["sIt", "sit"]
    with pytest.raises(InputError, match='"E" and "e" could be one word or two'):
        words("E", "e")


@pytest.mark.parametrize("name", ["Łukasz", "Paweł", "Bąk", "Šťastný", "Jiří", "Dvořák", "Čapek"])
def test_a_windows_1250_manifest_is_refused(name):
    with pytest.raises(InputError, match=r"m\.csv.*in UTF-8"):
        tokens(CLEAN.replace("José", name), "cp1250")


def test_a_manifest_past_the_limit_is_refused_before_it_is_decoded():
    with pytest.raises(InputError, match="past the limit of 200,000 recordings"):
        tokens(HEADER.encode() + b"a,s,w,0,1\n" * 201_000 + b"\0")


def test_a_manifest_of_sentences():
    rows = (
        "Audio file,Speaker ID,sentence,labels,set,channel,transcript,Take,sessions\n"
        "a.wav,s,1,a.lab,2.0,2,,x\nb.wav,s,2,,,,So it is\nc,s,3,c,5\nd.wav,s,4,,,,d.txt\n"
    )
    put("d.txt", "It is so\n")
    mapping = {"manifest": put("m.csv", rows), "tier": "mine"}
    listing = read_manifest(mapping, ["audio", "speaker", "sentence"])
    first = listing.recordings[0]
    assert (first.channel, first.tier, first.set, first.take) == (2, "mine", 2, "x")
    found = [(r.labels, r.transcript) for r in listing.recordings]
    assert found == [("a.lab", None), (None, "So it is"), (None, "It is so")]
    assert listing.problems == ['m.csv, line 4: set is "5", not a whole number from 1 to 4']
    assert "did you mean session?" in listing.findings[-1].what
    assert {"audio", "speaker", "sentence"} < manifest_columns("m.csv")


def test_the_times_of_sentences_are_not_ignored():
    mapping = {"manifest": put("m.csv", "audio,speaker,sentence,start,end\na.wav,s,1,0,2")}
    with pytest.raises(InputError, match="a sentence is a whole file"):
        read_manifest(mapping, ["audio", "speaker", "sentence"])


@pytest.mark.parametrize("title", ["", "Speaker\n"])
def test_only_the_named_columns_of_the_corpuss_speakers_leave_the_table(title):
    text = "Speaker;Born;GROUP\n001;1970;NA\n01;1980;-1,5\n01;1980;-1,5\nzoe;1990;c\n"
    table, [note] = speakers(title + text, ["001", "01", "bob"])
    assert table == {"001": {"group": "NA"}, "01": {"group": "-1.5"}}
    assert note.what == "speakers with no row in the speaker table: bob"


def test_names_and_groups_are_matched_where_only_one_reading_is_possible():
    table, notes = speakers("speaker,group\n1,Men\nANN,men\n2.0,men\n", ["01", "Ann", "02"])
    assert table == {name: {"group": "men"} for name in ("01", "02", "Ann")}
    assert [note.level for note in notes] == ["note"] * 4


@pytest.mark.parametrize(
    ("rows", "names", "message"),
    [
        (",x", ["a"], "its speaker column is empty"),
        ("a,x\na,y", ["a"], "line 3: a second, different row for a"),
        ("1,x", ["01", "001"], "cannot tell which of its rows"),
        ("ANN,x\nann,y", ["Ann"], "cannot tell which of its rows"),
        ("Jiří,x", ["Jiří"], "UTF-8"),
    ],
)
def test_a_speaker_table_that_is_in_doubt_is_refused(rows, names, message):
    with pytest.raises(InputError, match=rf"s\.csv.*{message}"):
        speakers(f"speaker,group\n{rows}\n", names, "cp1250")


def test_numbers_stay_numbers_and_formulas_stay_text():
    cells = ["-5", "+1.5", "-1e-3", "-5+1", "=1", "-", "'-5"]
    assert list(map(guard, cells)) == [*cells[:3], "'-5+1", "'=1", "'-", "''-5"]
    assert [unguard(guard(cell)) for cell in cells] == cells


@pytest.mark.parametrize(
    "text",
    [
        "01\tWell, so it is.\n02\tNo\n",
        "01 Well, so it is.\n02 No\n",
        'id,text\n01,"Well, so it is."\n02,No\n',
        "01;Well, so it is.\n\n02;No;\n",
        "01\tWell, so it is.\tyes\n02\tNo\tyes\n",
        "01,Well, so it is.,yes\n02,No,yes\n",
        '01,"Well, so it is.",yes\n02,No\n',
        "wav/01.wav|Well, so it is.\nwav/02.wav|No\n",
        '( 01 "Well, so it is." )\n( 02 "No" )\n',
        "File;Checked;Sentence\n01;yes;Well, so it is.\n02;no;No\n",
        "Text\tSentence\tRemark\nWell, so it is.\t01\tchecked\nNo\t02\t\n",
    ],
)
def test_a_table_of_transcripts(text):
    texts = read_transcripts(put("t.txt", text))
    assert (texts["01"], texts["02"]) == ("Well, so it is.", "No")
    assert is_transcript_table("t.txt", {"02", "03"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01\tann\tSo it is\n02\tbob\tNo\n", "more than one column could be the text"),
        ("01, So it is, yes\n02, No, yes\n", "line 1.*further column"),
        ("id,text,checked\n01,Well, so it is\n", "line 2.*needs quotes"),
        ("id,checked\n01,yes\n", "no column of text"),
        ("id text checked\n01 No yes\n", "use tabs"),
    ],
)
def test_a_further_column_is_never_taken_for_speech(text, message):
    with pytest.raises(InputError, match=rf"t\.txt.*{message}"):
        read_transcripts(put("t.txt", text))


@pytest.mark.parametrize(
    "text", ["0 46797 She had", "rainbow colours, it is", "So it is.\n01x", ""]
)
def test_one_sentences_text_is_no_table(text):
    assert not is_transcript_table(put("t.txt", text), {"0", "01", "rainbow"})


def test_transcripts_with_neither_tabs_nor_punctuation():
    assert read_transcripts(put("t.txt", "01 so it is\n02 no\n")) == {"01": "so it is", "02": "no"}
    assert read_transcripts(put("t.txt", "s1,It is 4,000\n")) == {"s1": "It is 4,000"}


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
