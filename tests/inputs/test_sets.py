from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st

from phonovar.identification.check import nothing_to_test
from phonovar.identification.sets import ACROSS, MIXED, WITHIN, split_sentences


def file(speaker, text, digest=None, number=None, session=""):
    audio = f"{speaker}/{session}{text}"
    facts = {"audio": audio, "digest": digest or audio, "labels_digest": audio, "speech": 3}
    return facts | {"speaker": speaker, "text": str(text), "set": number, "session": session}


def sets(split):
    return [sum(row["sets"]) for row in split.rows]


def left_out(split):
    return {row["audio"]: row["left_out"] for row in split.rows if row["left_out"]}


def test_shared_sentences_have_one_set_for_all_even_if_a_speaker_lacks_one():
    files = [file(s, n) for s in "abc" for n in range(6, 15) if (s, n) != ("c", 6)]
    split, each = split_sentences(files, "all"), [1, 1, 2, 2, 3, 3, 4, 4, 0]
    assert (sets(split), split.scope) == (each + each + each[1:], WITHIN)
    assert list(left_out(split)) == ["a/14", "b/14", "c/14"]


def test_own_sentences_are_dealt_for_each_speaker():
    split = split_sentences([file(s, f"{s}{n}") for s in "ab" for n in range(8)], 1)
    assert sets(split) == [1, 2, 3, 4, 0, 0, 0, 0] * 2


def test_the_first_session_trains_against_the_others_and_then_the_last():
    files = [file(s, n, session=day) for s in "ab" for day in ("10", "2", "9") for n in range(4)]
    split = split_sentences([*files, file("c", 0, session="1"), file("c", 1, session="1")], 50)
    found = {(row["speaker"], row["session"]): row["sets"] for row in split.rows}
    assert [found["a", day] for day in ("2", "9", "10")] == [[1, 4], [2, 4], [2, 3]]
    assert (found["c", "1"], split.scope) == ([1, 3], ACROSS)
    assert split_sentences(files, 50, "pooled").scope == MIXED


def test_the_same_audio_twice_is_used_once_and_named():
    files = [file(s, n, number=n) for s in "ab" for n in (1, 2)]
    split = split_sentences([*files, file("a", "1.WAV", "a/1", 2)], 50)
    assert sets(split) == [1, 2, 1, 2, 0]
    assert left_out(split) == {"a/1.WAV": "the same audio as a/1"}


def test_too_few_sentences_are_a_problem():
    [problem] = nothing_to_test(split_sentences([file(s, n) for s in "ab" for n in range(3)], 50))
    assert "two speakers with two sessions or four sentences" in problem.what


ROW = st.tuples(
    st.sampled_from("abc"),
    st.sampled_from([None, None, "x", "y"]),
    st.integers(1, 4),
    st.sampled_from(["", "", "mon", "tue"]),
)


@given(st.lists(ROW, min_size=10, max_size=30), st.booleans())
def test_no_audio_is_on_both_sides_and_nobody_is_tested_untrained(rows, given_sets):
    files = [file(s, i, d, n if given_sets else None, day) for i, (s, d, n, day) in enumerate(rows)]
    audio, speakers = defaultdict(set), defaultdict(set)
    for entry, row in zip(files, split_sentences(files, "all").rows, strict=True):
        for number in row["sets"]:
            audio[number].add(entry["digest"])
            speakers[number].add(entry["speaker"])
    for training in (1, 3):
        assert not audio[training] & audio[training + 1]
        assert speakers[training + 1] <= speakers[training]


def test_a_speaker_with_little_speech_stays_if_there_is_no_other_rival():
    files = [file(s, n, number=n) for s in "ab" for n in (1, 2)]
    files[0]["speech"] = 3600
    assert sets(split_sentences(files, 50)) == [1, 2, 1, 2]
