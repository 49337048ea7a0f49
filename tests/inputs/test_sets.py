from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st
from inputs.making import left_out, problems

from phonovar.corpus.sets import split_sentences


def file(speaker, text, digest=None, number=None):
    audio = f"{speaker}/{text}"
    facts = {"audio": audio, "digest": digest or audio, "labels_digest": audio}
    return facts | {"speaker": speaker, "text": str(text), "set": number}


def test_shared_sentences_have_one_set_for_all_even_if_a_speaker_lacks_one():
    files = [file(s, n) for s in "abc" for n in range(6, 15) if (s, n) != ("c", 6)]
    split, each = split_sentences(files, "all"), [1, 1, 2, 2, 3, 3, 4, 4, 0]
    assert (split.shared, split.sets) == (True, each + each + each[1:])
    assert [where for _, where in left_out(split)] == ["a/14", "b/14", "c/14"]


def test_own_sentences_are_dealt_for_each_speaker():
    split = split_sentences([file(s, f"{s}{n}") for s in "ab" for n in range(8)], 1)
    assert (split.shared, split.sets) == (False, [1, 2, 3, 4, 0, 0, 0, 0] * 2)


def test_the_same_audio_twice_is_used_once_and_named():
    files = [file(s, n, number=n) for s in "ab" for n in (1, 2)]
    split = split_sentences([*files, file("a", "1.WAV", "a/1", 2)], 50)
    assert split.sets == [1, 2, 1, 2, 0]
    assert left_out(split) == [("the same audio as a/1", "a/1.WAV")]


def test_too_few_sentences_are_a_problem():
    [problem] = problems(split_sentences([file(s, n) for s in "ab" for n in range(3)], 50))
    assert "two speakers with four sentences" in problem


ROW = st.tuples(st.sampled_from("abc"), st.sampled_from([None, None, "x", "y"]), st.integers(1, 4))


@given(st.lists(ROW, min_size=10, max_size=30), st.booleans())
def test_no_audio_is_in_two_sets_and_nobody_is_tested_untrained(rows, given_sets):
    files = [file(s, i, digest, n if given_sets else None) for i, (s, digest, n) in enumerate(rows)]
    first, speakers = {}, defaultdict(set)
    for entry, number in zip(files, split_sentences(files, "all").sets, strict=True):
        assert not number or first.setdefault(entry["digest"], number) == number
        speakers[number].add(entry["speaker"])
    assert speakers[2] <= speakers[1]
    assert speakers[4] <= speakers[3]
