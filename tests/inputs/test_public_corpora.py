from dataclasses import replace
from pathlib import Path

import pytest
from inputs.making import left_out, put, wav

from phonovar.corpus.public import PublicCorpus, public_corpus
from phonovar.corpus.recordings import Recording
from phonovar.errors import InputError

FILES = [Recording(name, "ann", name) for name in ["rec/a.wav", "rec/b.wav"]]
TINY = PublicCorpus("tiny", "the tiny corpus", 16_000, {"ann": ""}, FILES)
FOLDER = Path("data/tiny")


def test_a_corpus_that_is_there_is_used_as_it_is():
    wav(FOLDER / "rec/a.flac")
    listing = TINY.listing(FOLDER)
    assert [r.audio for r in listing.recordings] == ["data/tiny/rec/a.flac"]
    assert left_out(listing) == [("missing from tiny", "data/tiny/rec/b.wav")]


def test_a_folder_with_something_else_is_refused():
    put(FOLDER / "v1/rec/a.wav")
    with pytest.raises(InputError, match=r"there is no rec/a\.wav"):
        TINY.listing(FOLDER)


@pytest.mark.parametrize("name", ["fsdd", "vcc2016"])
def test_the_recorded_digests_are_those_of_the_real_corpora(shared, name):
    corpus = public_corpus(name)
    first = next(iter(corpus.digests))
    with pytest.raises(InputError, match=f"^the audio of {first} is not the published audio"):
        replace(corpus, digests=corpus.digests | {first: ""}).verify(shared / "corpora" / name)
