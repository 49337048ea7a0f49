"""Downloading a public corpus: it arrives whole and verified, or not at all."""

import gzip
import hashlib
import os
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pooch
import requests

from phonovar.errors import InputError
from phonovar.names import some

# Within the corpus's folder, so that it is on the same disk, wherever a link leads.
WORK = ".phonovar-download"
RETRIES = 3
TIMEOUT_SECONDS = 60
LARGEST_FILE = 10**8
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)


class Archive(NamedTuple):
    addresses: Sequence[str]  # mirrors of one zip or tar file, tried in turn
    checksum: str | None = None  # as "md5:..." or "sha256:..."


def download(
    archives: Sequence[Archive],
    files: Sequence[str],
    folder: Path,
    verify: Callable[[Path], None],
    advice: str,
) -> None:
    """Put `files`, known by the ends of their paths in the archives, into `folder`.

    They are first gathered elsewhere, for `verify` to raise InputError if they are not as
    published. After a failure, whose message ends with `advice`, sound archives are kept.
    """
    work = folder.resolve() / WORK
    existed = folder.exists()
    try:
        _require_room(files, folder)
        work.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=work) as name:
            staged = Path(name)
            fetched = {_obtain(archive, work, files, staged): archive for archive in archives}
            try:
                if absent := [file for file in files if not (staged / file).exists()]:
                    raise InputError(f"the download lacks {some(absent)}")
                verify(staged)
            except InputError:
                for path, archive in fetched.items():
                    if not archive.checksum:  # or every later try would meet the same fault
                        path.unlink()
                raise
            _require_room(files, folder)
            _move_into(staged, folder)
        shutil.rmtree(work)
    except (OSError, InputError) as error:
        with suppress(OSError):  # these remove only empty folders
            work.rmdir()
            if not existed:
                work.parent.rmdir()
        addresses = " and ".join(archive.addresses[0] for archive in archives)
        raise InputError(
            f"could not download the corpus: {error}\n"
            f"Run again, or download {addresses} yourself, and unpack into {folder}, "
            f"so that there is a file {folder / files[0]}\n{advice}"
        ) from error


def _require_room(files: Sequence[str], folder: Path) -> None:
    if taken := [file for file in files if os.path.lexists(folder / file)]:
        raise InputError(f"{folder} already holds {some(taken)}, which would be overwritten")


def _obtain(archive: Archive, work: Path, files: Sequence[str], staged: Path) -> Path:
    """Unpack the archive that an earlier try left, or else that of the first sound mirror."""
    name = hashlib.sha256("\n".join(archive.addresses).encode()).hexdigest()[:16]
    failures = []
    for address in archive.addresses:
        store = pooch.Pooch(work, "", {name: archive.checksum}, {name: address}, RETRIES)
        try:
            store.fetch(name, downloader=_fetch)
            _unpack(work / name, files, staged)
            return work / name
        except (InputError, ValueError, requests.RequestException, *DAMAGE) as error:
            (work / name).unlink(missing_ok=True)
            cause = f"a damaged archive ({error})" if isinstance(error, DAMAGE) else error
            failures.append(f"\n  {address}: {cause}")
    raise InputError("".join(failures))


def _fetch(address: str, target: str, store: Any) -> None:
    """A downloader for pooch, which tries again after any failure but an InputError."""
    try:
        get = pooch.HTTPDownloader(progressbar=True, chunk_size=2**16, timeout=TIMEOUT_SECONDS)
        get(address, target, store)
    except requests.HTTPError as error:
        if error.response is not None and error.response.status_code in (401, 403, 404, 410):
            raise InputError(f"{error.response.status_code} {error.response.reason}") from error
        raise
    with open(target, "rb") as file:
        head = file.read(1024)
    if head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise InputError("the reply is a web page (HTML), not the archive")
    if not (tarfile.is_tarfile(target) or zipfile.is_zipfile(target)):
        raise ValueError("the reply is not a whole zip or tar archive")


def _unpack(archive: Path, files: Sequence[str], folder: Path) -> None:
    """Take only the wanted files, to paths of our own making."""
    wanted = set(files)
    for path, size, opener in _members(archive):
        parts = path.split("/")
        ends = ("/".join(parts[i:]) for i in range(len(parts)))
        if (name := next((end for end in ends if end in wanted), None)) and size < LARGEST_FILE:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with opener() as member:
                (folder / name).write_bytes(member.read())


def _members(archive: Path) -> Iterator[tuple[str, int, Callable[[], Any]]]:
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            yield from ((m.name, m.size, partial(tar.extractfile, m)) for m in tar if m.isfile())
    else:
        with zipfile.ZipFile(archive) as zipped:
            yield from (
                (m.filename, m.file_size, partial(zipped.open, m)) for m in zipped.infolist()
            )


def _move_into(source: Path, folder: Path) -> None:
    """Whole folders at once where they are new, so that a kill hardly ever leaves a part."""
    for entry in list(source.iterdir()):
        if (folder / entry.name).is_dir():
            _move_into(entry, folder / entry.name)
        else:
            shutil.move(entry, folder / entry.name)
