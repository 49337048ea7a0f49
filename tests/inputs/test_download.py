import hashlib
import io
import os
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from inputs.making import put

from phonovar.corpus.download import Archive, download
from phonovar.errors import InputError

FILES = {"rec/a.wav": b"a" * 999, "rec/b.wav": bytes(range(256)) * 9}
FOLDER = Path("data/tiny")


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as file:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            file.addfile(member, io.BytesIO(content))
    return data.getvalue()


WHOLE = {f"v1/{name}": content for name, content in FILES.items()}
JUNK = dict.fromkeys(["__MACOSX/v1/rec/._a.wav", "v1/rec/stray.wav", "../out.txt"], b"junk")
ZIP, TAR = zipped(WHOLE | JUNK), tarred(WHOLE | JUNK)
A, B = (zipped({name: content}) for name, content in FILES.items())
PAGE = b"\n<!DOCTYPE html><html>Please sign in</html>"
CUT = object()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        replies = self.server.replies[self.path]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if isinstance(reply, int):
            self.send_error(reply)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(ZIP if reply is CUT else reply)))
        self.end_headers()
        self.wfile.write(ZIP[:99] if reply is CUT else reply)


@pytest.fixture
def serve(monkeypatch):
    """Makes an address that gives these replies in turn, and the last ever after."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("time.sleep", lambda seconds: None)

    def address(*replies):
        server.replies[path := f"/{len(server.replies)}"] = list(replies)
        return f"http://127.0.0.1:{server.server_port}{path}"

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies = {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield address
        server.shutdown()


def contents(folder=FOLDER):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def verify(folder):
    if contents(folder) != FILES:
        raise InputError("not the published audio")


def get(*mirrors, checksum=None, check=verify):
    archives = [Archive(addresses, checksum) for addresses in mirrors]
    download(archives, list(FILES), FOLDER, check, "See doi:10.0/tiny.")


@pytest.mark.parametrize("archives", [[ZIP], [TAR], [A, B]])
def test_only_the_corpus_is_unpacked(serve, archives):
    get(*([serve(archive)] for archive in archives))
    assert contents() == FILES
    assert (os.listdir("data"), os.listdir(FOLDER)) == (["tiny"], ["rec"])


@pytest.mark.parametrize("fault", [503, 429, CUT, ZIP[:-99]])
def test_a_passing_fault_is_tried_again(serve, fault):
    get([serve(fault, fault, ZIP)])
    assert contents() == FILES


@pytest.mark.parametrize("fault", [404, 503, PAGE, TAR[:-99], ZIP.replace(b"aaaa", b"aaab", 1)])
def test_the_next_mirror_is_tried(serve, fault):
    get([serve(fault), serve(ZIP)])
    assert contents() == FILES


def test_an_archive_is_kept_when_a_later_one_fails(serve):
    mirrors = [serve(A, 404)], [serve(404, B)]
    with pytest.raises(InputError, match="404"):
        get(*mirrors)
    assert all(name.startswith(".") for name in os.listdir(FOLDER))
    get(*mirrors)
    assert contents() == FILES


def test_an_archive_with_the_wrong_audio_is_not_kept(serve):
    mirrors = [serve(zipped(WHOLE | {"v1/rec/b.wav": b"other"}), ZIP)]
    with pytest.raises(InputError, match="not the published audio"):
        get(mirrors)
    get(mirrors)
    assert contents() == FILES


def test_a_checksum_is_checked(serve):
    checksum = f"md5:{hashlib.md5(TAR).hexdigest()}"
    with pytest.raises(InputError, match="MD5"):
        get([serve(ZIP)], checksum=checksum)
    get([serve(TAR)], checksum=checksum)
    assert contents() == FILES


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (404, "404"),
        (503, "503"),
        (CUT, "99 bytes read"),
        (PAGE, r"web page \(HTML\)"),
        (b"", "not a whole zip or tar"),
        (A, "lacks rec/b.wav"),
    ],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(serve, reply, cause):
    with pytest.raises(InputError, match=cause) as error:
        get([address := serve(reply)])
    assert f"download {address} yourself, and unpack into data/tiny" in str(error.value)
    assert str(error.value).endswith("data/tiny/rec/a.wav\nSee doi:10.0/tiny.")
    assert os.listdir("data") == []


@pytest.mark.parametrize("made", [True, False])
def test_a_linked_folder_is_filled_and_stays_a_link(serve, made):
    os.makedirs("disk/corpus" if made else "disk")
    FOLDER.parent.mkdir()
    FOLDER.symlink_to("../disk/corpus")
    get([serve(ZIP)])
    assert FOLDER.is_symlink()
    assert contents(Path("disk/corpus")) == FILES


def test_the_users_files_outlast_failure_and_success(serve):
    theirs = dict.fromkeys([".DS_Store", ".git/config", "rec/notes.txt"], b"mine")
    for name, content in theirs.items():
        put(FOLDER / name, content)
    with pytest.raises(InputError):
        get([serve(PAGE)])
    assert contents() == theirs
    get([serve(ZIP)])
    assert contents() == theirs | FILES


def test_a_file_that_appears_meanwhile_is_not_overwritten(serve):
    with pytest.raises(InputError, match=r"already holds rec/b\.wav"):
        get([serve(ZIP)], check=lambda staged: put(FOLDER / "rec/b.wav", "mine"))
    assert contents(FOLDER / "rec") == {"b.wav": b"mine"}
