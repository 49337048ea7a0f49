import pytest
from runs import SENTENCES, WORDS, write_sentences, write_words

import phonovar as pv


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Synthetic words and sentences of two speakers."""
    folder = tmp_path_factory.mktemp("library")
    write_words(folder, takes=4)
    write_sentences(folder, count=20)
    return folder


@pytest.fixture(autouse=True)
def _beside_the_corpus(folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.fixture
def words():
    return pv.read_corpus(**WORDS)


@pytest.fixture
def sentences():
    return pv.read_corpus(**SENTENCES)
