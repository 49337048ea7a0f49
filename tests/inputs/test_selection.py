import pytest
from inputs.making import counts, left_out, put, wav

from phonovar import limits
from phonovar.corpus.adapters import list_tokens
from phonovar.corpus.recordings import Listing, Recording
from phonovar.corpus.selection import common_rate, select_sentences, select_tokens
from phonovar.errors import InputError

DEFAULTS = {"speakers": "all", "words": "all", "exclude": [], "max_tokens": None, "unknown": None}


def tokens(**settings):
    takes = [(s, w, n) for s in ("01", "001") for w in ("no", "on") for n in (10, 2, 1)]
    listing = Listing([Recording(f"rec/{s}/{w}_{n}.wav", s, w) for s, w, n in takes])
    select_tokens(listing, DEFAULTS | {"sessions": "pooled"} | settings)
    return listing


def sentences(*names, **settings):
    listing = Listing([Recording(f"{n}.wav", *n.split("/")[-2:]) for n in names])
    select_sentences(listing, DEFAULTS | settings)
    return listing


def test_tokens_come_in_natural_order_and_the_rest_are_counted():
    listing = tokens(speakers=["01"], words=["no"])
    assert [r.audio for r in listing.recordings] == [f"rec/01/no_{n}.wav" for n in (1, 2, 10)]
    assert sorted(counts(listing).values()) == [3, 6]


@pytest.mark.parametrize(
    ("entry", "excluded"),
    [("rec/01/no_1.wav", 1), ("01\\no_1", 1), ("no_1", 2), ("*_10.wav", 4), ("01/*", 6)],
)
def test_exclude(entry, excluded):
    listing = tokens(exclude=[entry])
    assert (len(left_out(listing)), len(listing.recordings)) == (excluded, 12 - excluded)


def test_excluding_a_file_clears_its_problem():
    for speaker, labels in (("ann", "0 0.5 we"), ("bob", "broken")):
        wav(f"{speaker}.wav")
        put(f"{speaker}.lab", labels)
    listing = list_tokens({"audio": "{speaker}.wav", "labels": "{speaker}.lab", "spans": "word"})
    assert len(listing.problems) == 1
    select_tokens(listing, DEFAULTS | {"sessions": "pooled", "exclude": ["bob.wav"]})
    assert (listing.problems, left_out(listing)) == ([], [("excluded in the config", "bob.wav")])


def test_a_sentence_can_be_excluded_for_everyone():
    listing = sentences("a/1", "a/2", "b/1", "b/2", exclude=["1"])
    assert [r.audio for r in listing.recordings] == ["a/2.wav", "b/2.wav"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"speakers": ["1"]}, "no speaker 1; it has 001, 01"),
        ({"words": ["yes"]}, "no word yes; it has no, on"),
        ({"exclude": ["o_1"]}, "no recording matches o_1"),
        ({"exclude": ["*"]}, "no usable recording"),
        ({"sessions": "separate"}, "not every token has a session"),
    ],
)
def test_a_choice_that_does_not_fit_the_corpus_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        tokens(**settings)


def test_identification_takes_two_speakers():
    with pytest.raises(InputError, match="only one speaker, Ann"):
        sentences("Ann/1", "Ann/2")
    assert len(sentences("Ann/1", "ann/1").recordings) == 2


def test_two_files_for_one_sentence_are_a_problem():
    [problem] = sentences("x/a/1", "y/a/1", "x/b/1").problems
    assert problem.startswith("x/a/1.wav and y/a/1.wav: two files for sentence 1")


@pytest.mark.parametrize("limit", ["RECORDINGS", "SPEAKERS", "TOKENS_PER_CELL"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="limit of 1"):
        tokens()


def rate_of(*rates):
    paths = [wav(f"{i}.wav", rate=rate) for i, rate in enumerate(rates)]
    return common_rate(Listing([Recording(path, "s", "w") for path in paths]))


def test_one_odd_file_does_not_set_the_analysis_rate():
    assert rate_of(48_000, 8000, 48_000) == 48_000
    assert rate_of(48_000, 16_000) == 16_000
    assert rate_of(8000, 8000, 48_000) == 8000
    with pytest.raises(InputError, match="too low for speech"):
        rate_of(1000)
