from dataclasses import replace
from pathlib import Path

import pytest
from inputs.making import left_out, put, wav

from phonovar.corpus.public import PublicCorpus
from phonovar.errors import InputError

PARTS = [{"word": ["a", "b"]}]
TINY = PublicCorpus(
    "tiny", "a corpus", "variance", 16_000, "rec/{word}.wav", [], {"ann": ""}, PARTS
)
FOLDER = Path("data/tiny")


def test_a_corpus_that_is_there_is_used_as_it_is():
    wav(FOLDER / "rec/a.flac")
    listing = TINY.listing(FOLDER)
    assert [r.audio for r in listing.recordings] == ["data/tiny/rec/a.flac"]
    assert left_out(listing) == [("missing from tiny", "data/tiny/rec/b.wav")]


def test_an_archive_unpacked_by_hand_is_found_in_its_own_top_folders():
    wav(FOLDER / "v1/all/rec/a.wav")
    assert [r.audio for r in TINY.listing(FOLDER).recordings] == ["data/tiny/v1/all/rec/a.wav"]


def test_a_folder_with_something_else_is_refused():
    put(FOLDER / "other/a.wav")
    with pytest.raises(InputError, match=r"there is no rec/a\.wav"):
        TINY.listing(FOLDER)


def test_a_description_with_a_wrong_key_is_named():
    with pytest.raises(InputError, match=r"mine\.toml.*titel"):
        PublicCorpus.load(put("mine.toml", 'titel = "mine"'))


@pytest.mark.parametrize("name", ["fsdd", "librispeech", "vcc2016"])
def test_the_recorded_digests_are_those_of_the_real_corpora(shared, name):
    corpus = PublicCorpus.load(name)
    first = next(iter(corpus.digests))
    with pytest.raises(InputError, match=f"^the audio of {first} is not the published audio"):
        replace(corpus, digests=corpus.digests | {first: ""}).verify(shared / "corpora" / name)
