"""Downloading a public corpus: it arrives whole and verified, or not at all."""

import hashlib
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from tqdm import tqdm

from phonovar.corpus.public import RECEIPT, PublicCorpus
from phonovar.errors import InputError
from phonovar.formats.audio import read_audio
from phonovar.names import some

TIMEOUT_SECONDS = 60
LARGEST_FILE = 10**8


def download(corpus: PublicCorpus, addresses: Sequence[str], folder: Path) -> None:
    """Put the corpus in `folder`, unless it is there."""
    if corpus.is_in(folder):
        return
    # A fixed name, so that the next attempt clears what a killed one left.
    staging = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    unpacked, archive = staging / "corpus", staging / "archive.zip"
    try:
        unpacked.mkdir(parents=True)
        for address in addresses:
            _fetch(address, archive)
            _unpack(corpus, archive, unpacked)
        if absent := [r.audio for r in corpus.files if not (unpacked / r.audio).exists()]:
            raise InputError(f"the download lacks {some(absent)}")
        found = speaker_digests(corpus, unpacked)
        if wrong := [name for name, digest in corpus.digests.items() if found[name] != digest]:
            raise InputError(f"the audio of {', '.join(wrong)} is not the published audio")
        for hidden in folder.glob(".*"):  # such as .DS_Store; only an empty folder is replaced
            hidden.replace(unpacked / hidden.name)
        (unpacked / RECEIPT).write_text("\n".join(addresses) + "\n", encoding="utf-8")
        unpacked.replace(folder)
    except (OSError, HTTPException, zipfile.BadZipFile, zlib.error, InputError) as error:
        raise InputError(
            f"could not download {corpus.title}: {error}\n"
            f"Download {' and '.join(addresses)} yourself, and unpack into {folder}, "
            f"so that there is a file {folder / corpus.files[0].audio}"
        ) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def speaker_digests(corpus: PublicCorpus, folder: Path) -> dict[str, str]:
    """A digest of each speaker's decoded samples: the archives have no published checksum."""
    digests = {speaker: hashlib.sha256() for speaker in corpus.digests}
    for recording in corpus.listing(folder).recordings:
        digests[recording.speaker].update(read_audio(recording.audio).digest.encode())
    return {speaker: digest.hexdigest() for speaker, digest in digests.items()}


def _fetch(address: str, target: Path) -> None:
    with urlopen(address, timeout=TIMEOUT_SECONDS) as response, target.open("wb") as file:
        size = int(response.headers.get("Content-Length", 0)) or None
        with tqdm.wrapattr(response, "read", size, desc=address.rpartition("/")[2]) as source:
            shutil.copyfileobj(source, file)
        if size and file.tell() < size:
            raise InputError(f"the download ended after {file.tell():,} of {size:,} bytes")


def _unpack(corpus: PublicCorpus, archive: Path, folder: Path) -> None:
    """Take only the expected files, to paths of our own making."""
    expected = {recording.audio for recording in corpus.files}
    depth = corpus.files[0].audio.count("/") + 1
    with zipfile.ZipFile(archive) as members:
        for member in members.infolist():
            name = "/".join(member.filename.split("/")[-depth:])
            if name in expected and member.file_size < LARGEST_FILE:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(members.read(member))
