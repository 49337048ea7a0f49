"""The two public corpora that stand in for the papers' own. Their facts are in public.toml."""

import csv
import gzip
import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.textgrid import Interval
from phonovar.names import slug

# Written last by a download: files that are no newer are as the publisher made them.
RECEIPT = ".downloaded"


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    title: str
    rate: int
    digests: dict[str, str]  # of each speaker's decoded samples
    files: list[Recording]  # with paths relative to the corpus's folder

    def is_in(self, folder: Path) -> bool:
        return folder.is_dir() and any(not p.name.startswith(".") for p in folder.iterdir())

    def listing(self, folder: Path) -> Listing:
        """What the folder holds or, if there is none yet, what it will hold."""
        listing, present = Listing(rate=self.rate), self.is_in(folder)
        for recording in self.files:
            path = folder / recording.audio
            if present and not path.exists() and not (path := path.with_suffix(".flac")).exists():
                listing.leave_out(f"missing from {self.name}", str(folder / recording.audio))
            else:
                listing.recordings.append(recording._replace(audio=str(path)))
        if not listing.recordings:
            raise InputError(
                f"{folder} does not hold {self.title}: there is no {self.files[0].audio} in it"
            )
        return listing

    def verify(self, folder: Path) -> None:
        """Compare each speaker's decoded samples: the archives have no published checksum."""
        from phonovar.formats.audio import read_audio

        found = {speaker: hashlib.sha256() for speaker in self.digests}
        for recording in self.listing(folder).recordings:
            found[recording.speaker].update(read_audio(recording.audio).digest.encode())
        if wrong := [name for name in found if found[name].hexdigest() != self.digests[name]]:
            raise InputError(f"the audio of {', '.join(wrong)} is not the published audio")


def public_corpus(name: str) -> PublicCorpus:
    facts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[name]
    files = [
        Recording(part["path"].format(speaker=speaker, text=text, take=take), speaker, str(text))
        for speaker in facts["digests"]
        for part in facts["parts"]
        for text in range(part["first"], part["last"] + 1)
        for take in range(part.get("takes", 1))
    ]
    return PublicCorpus(name, facts["title"], facts["rate"], facts["digests"], files)


def label_path(folder: AnyPath, speaker: str, sentence: str) -> str:
    return str(Path(folder, slug(speaker), f"{sentence}.lab"))


def shipped_labels(table: AnyPath) -> Iterator[tuple[str, str, list[Interval]]]:
    """Speaker, sentence and phones, from the table of VCC2016's model-labelled phones."""
    with gzip.open(table, "rt", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        for (speaker, sentence), phones in groupby(rows, lambda r: (r["speaker"], r["sentence"])):
            intervals = [Interval(float(r["start"]), float(r["end"]), r["phone"]) for r in phones]
            yield speaker, sentence, intervals
