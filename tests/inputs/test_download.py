import io
import os
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from inputs.making import left_out, noise, put, wav

from phonovar.corpus.download import download, speaker_digests
from phonovar.corpus.public import RECEIPT, PublicCorpus, public_corpus
from phonovar.corpus.recordings import Recording
from phonovar.errors import InputError

NAMES = ["rec/a.wav", "rec/b.wav"]
FOLDER = Path("data/tiny")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if (body := self.server.files.get(self.path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:99] if self.path == "/cut.zip" else body)


def archive(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def corpus():
    for seed, name in enumerate(NAMES):
        wav(f"source/{name}", noise(0.1, seed=seed))
    files = [Recording(name, "ann", name) for name in NAMES]
    tiny = PublicCorpus("tiny", "the tiny corpus", 16_000, {"ann": ""}, files)
    return replace(tiny, digests=speaker_digests(tiny, Path("source")))


@pytest.fixture
def site(corpus, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    a, b = (Path("source", name).read_bytes() for name in NAMES)
    whole = {"v1/rec/a.wav": a, "v1/rec/b.wav": b}
    junk = dict.fromkeys(["__MACOSX/v1/rec/._a.wav", "v1/rec/stray.wav", "../out.txt"], b"junk")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {
            "/whole.zip": archive(whole | junk),
            "/cut.zip": archive(whole),
            "/a.zip": archive({"rec/a.wav": a}),
            "/b.zip": archive({"rec/b.wav": b}),
            "/other.zip": archive(whole | {"v1/rec/b.wav": a}),
            "/empty.zip": archive(junk),
            "/page.zip": b"<html>Please sign in</html>",
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def on_disk():
    return sorted(str(p.relative_to(FOLDER)) for p in Path("data").rglob("*") if p.is_file())


@pytest.mark.parametrize("archives", [["whole"], ["a", "b"]])
def test_only_the_corpus_is_unpacked(corpus, site, archives):
    put("data/.tiny.partial/corpus/left-by-a-killed-run.wav")
    download(corpus, [f"{site}/{name}.zip" for name in archives], FOLDER)
    assert on_disk() == [RECEIPT, *NAMES]
    assert speaker_digests(corpus, FOLDER) == corpus.digests


def test_a_folder_with_only_hidden_files_is_filled(corpus, site):
    put(FOLDER / ".DS_Store")
    download(corpus, [f"{site}/whole.zip"], FOLDER)
    assert on_disk() == [".DS_Store", RECEIPT, *NAMES]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "404"),
        ("cut", "ended after 99 of"),
        ("page", "not a zip file"),
        ("other", "ann is not the published audio"),
        ("a", "lacks rec/b.wav"),
        ("empty", "lacks rec/a.wav, rec/b.wav"),
    ],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(corpus, site, name, cause):
    with pytest.raises(InputError, match=cause) as error:
        download(corpus, [f"{site}/{name}.zip"], FOLDER)
    assert f"Download {site}/{name}.zip yourself, and unpack into data/tiny" in str(error.value)
    assert "data/tiny/rec/a.wav" in str(error.value)
    assert os.listdir("data") == []


def test_a_corpus_that_is_there_is_used_as_it_is(corpus, site):
    wav(FOLDER / "rec/a.flac")
    download(corpus, [f"{site}/absent.zip"], FOLDER)
    listing = corpus.listing(FOLDER)
    assert [r.audio for r in listing.recordings] == ["data/tiny/rec/a.flac"]
    assert left_out(listing) == [("missing from tiny", "data/tiny/rec/b.wav")]


def test_a_folder_with_something_else_is_refused(corpus):
    put(FOLDER / "v1/rec/a.wav")
    with pytest.raises(InputError, match=r"there is no rec/a\.wav"):
        corpus.listing(FOLDER)


@pytest.mark.parametrize("name", ["fsdd", "vcc2016"])
def test_the_recorded_digests_are_those_of_the_real_corpora(shared, name):
    corpus = public_corpus(name)
    assert speaker_digests(corpus, shared / "corpora" / name) == corpus.digests
