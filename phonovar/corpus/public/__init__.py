"""Public corpora. Each is a TOML file, as those in this folder are; README.md has the keys."""

import hashlib
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from phonovar.corpus import receipts
from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import read_audio
from phonovar.formats.phone_table import read_table
from phonovar.formats.text import read_text

RECEIPT = ".downloaded"


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    title: str
    study: str
    rate: int
    audio: str  # a pattern, within the corpus's folder
    archives: list[dict[str, Any]]  # each with its `addresses`, and perhaps a `checksum`
    digests: dict[str, str]  # of each speaker's decoded samples
    parts: Sequence[dict[str, Any]] = ()  # the values of the pattern's other fields
    labels: str | None = None  # a table of phones

    @classmethod
    def load(cls, source: str) -> "PublicCorpus":
        """One of the built-in corpora by name, or any by the path of its file."""
        built_in = Path(__file__).with_name(f"{Path(source).stem}.toml")
        path = Path(user_path(source)) if source.endswith(".toml") else built_in
        try:
            facts = tomllib.loads(read_text(path))
            if "labels" in facts:
                facts["labels"] = str(path.parent / facts["labels"])
            return cls(path.stem, **facts)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise InputError(f"{path}: not the description of a corpus ({error})") from None

    def recordings(self) -> Iterator[Recording]:
        """With paths relative to the corpus's folder."""
        for fields in self._fields():
            text, session = fields.get("word") or fields["sentence"], fields.get("session", "")
            recording = Recording(self.audio.format(**fields), fields["speaker"], text, session)
            yield recording._replace(labels=self.labels, take=fields.get("take", ""))

    def listing(self, folder: Path) -> Listing:
        """What the folder holds or, if it holds nothing yet, what it will hold."""
        listing, present = Listing(rate=self.rate), is_filled(folder)
        example = next(self.recordings()).audio
        # An archive that was unpacked by hand keeps its own top folders.
        if not (folder / example).exists() and (
            found := sorted(folder.glob(f"[!.]*/**/{example}"))
        ):
            folder = found[0].parents[example.count("/")]
        for recording in self.recordings():
            path = folder / recording.audio
            if present and not path.exists() and not (path := path.with_suffix(".flac")).exists():
                listing.leave_out(f"missing from {self.name}", str(folder / recording.audio))
            else:
                listing.recordings.append(recording._replace(audio=str(path)))
        if not listing.recordings:
            raise InputError(f"{folder} does not hold {self.title}: there is no {example} in it")
        return listing

    def fetch(self, folder: Path, addresses: Sequence[str] = ()) -> None:
        """Download the corpus unless it is there, and leave a receipt of its files."""
        from phonovar.corpus.download import Archive, download  # its imports are slow

        files = [recording.audio for recording in self.recordings()]
        if not is_filled(folder):
            archives = [Archive([address], None) for address in addresses] or [
                Archive(archive["addresses"], archive.get("checksum")) for archive in self.archives
            ]
            download(archives, files, folder, self.verify, f"It is {self.title}.")
        receipts.write(folder / RECEIPT, files)

    def speaker_digests(self, folder: Path) -> dict[str, str]:
        """Of the decoded samples, so that they are the same for WAV and FLAC."""
        digests = {speaker: hashlib.sha256() for speaker in self.digests}
        for recording in self.listing(folder).recordings:
            digests[recording.speaker].update(read_audio(recording.audio).digest.encode())
        return {speaker: digest.hexdigest() for speaker, digest in digests.items()}

    def verify(self, folder: Path) -> None:
        found = self.speaker_digests(folder)
        if wrong := [name for name, digest in self.digests.items() if found[name] != digest]:
            raise InputError(f"the audio of {', '.join(wrong)} is not the published audio")

    def _fields(self) -> Iterator[dict[str, str]]:
        if not self.parts and self.labels:
            for speaker, session, sentence in read_table(self.labels):
                yield {"speaker": speaker, "session": session, "sentence": sentence}
        for speaker, part in product(self.digests, self.parts):
            choices = [
                range(values["from"], values["to"] + 1) if isinstance(values, dict) else values
                for values in part.values()
            ]
            for values in product(*choices):
                yield {"speaker": speaker, **dict(zip(part, map(str, values), strict=True))}


def is_filled(folder: Path) -> bool:
    return folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
