"""What the manual says is what the package does."""

import doctest
import re
import shutil

import numpy as np
import pytest
from runs import ROOT, SENTENCES, write_sentences, write_words

import phonovar as pv
from docs.reference.generate import pages


def test_the_reference_is_in_step_with_the_schema_and_the_docstrings():
    stale = [path.name for path, text in pages().items() if path.read_text() != text]
    assert not stale, "run: ./run python -m docs.reference.generate"


@pytest.mark.filterwarnings("ignore:Left out")
def test_every_public_function_has_an_example_that_runs(tmp_path, monkeypatch):
    write_words(tmp_path)
    write_sentences(tmp_path, count=8)
    monkeypatch.chdir(tmp_path)
    for path in list(tmp_path.glob("words/*/*.wav")):
        path.rename(path.with_stem("".join(path.stem.rsplit("_", 1))))
    shutil.copy("sentences/ann/001.wav", "new.wav")
    names = {name: getattr(pv, name) for name in pv.__all__}
    given = {
        "np": np,
        "corpus": pv.read_corpus(audio="words/{speaker}/{word}_{take}.wav"),
        "sentences": pv.read_corpus(**SENTENCES),
    }
    runner = doctest.DocTestRunner()
    for name, value in sorted(names.items()):  # enrol saves what load_voices opens
        test = doctest.DocTestParser().get_doctest(value.__doc__, names | given, name, None, None)
        assert test.examples or name[0].isupper(), name
        runner.run(test)
    assert runner.failures == 0


def test_each_headline_figure_stands_on_the_page_that_it_links_to():
    section = (
        (ROOT / "README.md").read_text().partition("## Headline figures")[2].partition("##")[0]
    )
    for item in section.split("\n- ")[1:]:
        text, page = re.fullmatch(r"(?s)(.*)\[\w+\]\(([^#)]*).*", item).groups()
        figures = set(re.findall(r"\d+(?:\.\d+)?", text))
        assert figures and figures <= set(re.findall(r"\d+(?:\.\d+)?", (ROOT / page).read_text()))
