"""A front end, a system and a public corpus from outside the package, as the manual has them."""

import functools
import http.server
import re
import shutil
import threading

import pandas as pd
import pytest
from runs import ROOT, Run

import phonovar as pv
from phonovar.corpus.public import PublicCorpus

MANUAL = (ROOT / "docs/contributing.md").read_text()


def example(heading, language):
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def described(folder, tmp_path, monkeypatch):
    """The manual's description of a corpus, for the test's sentences on a local server."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    shutil.make_archive(tmp_path / "served/tales", "zip", folder, "sentences")
    phones = {
        (path.parent.name, path.stem): pd.read_csv(path, sep=" ", names=["start", "end", "phone"])
        for path in sorted(folder.glob("sentences/*/*.lab"))
    }
    pd.concat(phones, names=["speaker", "sentence"]).to_csv(tmp_path / "tales.csv.gz")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        text = example("Adding a public corpus", "toml")
        text = text.replace("https://example.org", f"http://127.0.0.1:{server.server_port}")
        (path := tmp_path / "tales.toml").write_text(text)
        for digest in PublicCorpus.load(str(path)).speaker_digests(folder).values():
            text = text.replace("…", digest, 1)
        path.write_text(text)
        yield path
        server.shutdown()


def test_all_three_together_give_scores_with_intervals(described, tmp_path):
    names = {"sentences": pv.read_corpus(described, data_dir=tmp_path / "data")}
    exec(example("Adding a front end", "python"), names)
    on_bands = names["scores"]
    exec(example("Adding a system", "python"), names)
    scores = pd.concat([on_bands, names["scores"]]).query("duration == 'ALL' and bpc == 'VO'")
    assert set(scores.model) == {"V1f", "V1f on bands", "nearest mean"}
    assert ((scores.low <= scores.score) & (scores.score <= scores.high)).all()
    assert (scores.high - scores.low).max() > 0.01 and scores.groupby(
        "model"
    ).score.mean().min() > 0.55


def test_the_workflow_takes_the_same_description(described, tmp_path):
    study = {"corpus": described.name, "models": ["V1"], "classes": {"open vowels": ["AA", "AE"]}}
    run = Run(tmp_path, {"identification": study})
    run("results/study/identification/scores.csv")
    assert set(run.table("identification/scores.csv").bpc) == {"open vowels"}
