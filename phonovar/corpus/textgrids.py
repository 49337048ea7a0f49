"""TextGrids that phonovar writes and users may correct in place.

Beside each a hidden record says what it was made from and what was written, so that a corrected
file is recognised, used and never overwritten.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phonovar.corpus.receipts import file_digest
from phonovar.corpus.recordings import Recording
from phonovar.errors import InputError
from phonovar.formats.audio import Audio
from phonovar.formats.files import read_json, write_json, write_text
from phonovar.formats.textgrid import Interval, format_textgrid
from phonovar.names import slug

VERSION = 2  # a record without one is of format 1, and has the same fields

# Tiers by name, or why there are none.
Labelling = dict[str, list[Interval]] | str


@dataclass(frozen=True)
class StoredGrid:
    path: Path
    former: Path | None = None  # where format 1 kept it

    @property
    def correction(self) -> str:
        """A digest of the TextGrid if it is the user's work, and otherwise nothing."""
        digest, record = file_digest(self._place), _record(self._place)
        return (
            digest + record.get("audio", "") if digest and digest != record.get("written") else ""
        )

    @property
    def is_missing(self) -> bool:
        """Whether the file is gone, as against never made because labelling failed."""
        return not self._place.exists() and "failure" not in _record(self._place)

    def update(self, audio: Audio, source: Any, label: Callable[[], Labelling]) -> str | None:
        """Call `label` unless the file is corrected, or was made from this audio and `source`.

        Returns why there is no TextGrid, if there is none.
        """
        self._migrate()
        record = _record(self.path)
        if self.correction:
            if record.get("audio", audio.digest) != audio.digest:
                raise InputError(
                    f"{self.path}: you corrected it, but its audio has changed since; move it away "
                    f"to label it again, or delete {_record_path(self.path).name} beside it to "
                    "keep it"
                )
            return None
        wanted = {"version": VERSION, "audio": audio.digest, "source": source}
        if self.is_missing or any(record.get(key) != wanted[key] for key in wanted):
            record = self._store(wanted, label(), audio.seconds)
        return record.get("failure")

    @property
    def _place(self) -> Path:
        unmoved = self.former and not self.path.exists() and self.former.exists()
        return self.former if self.former and unmoved else self.path

    def _migrate(self) -> None:
        # In this order, a run killed at any point leaves the file with its record.
        if (former := self._place) != self.path:
            write_json(_record_path(self.path), _record(former))
            former.rename(self.path)
            _record_path(former).unlink(missing_ok=True)

    def _store(
        self, record: dict[str, Any], labelling: Labelling, seconds: float
    ) -> dict[str, Any]:
        # In this order, a run killed at any point leaves nothing that passes for a correction.
        self.path.unlink(missing_ok=True)
        if isinstance(labelling, str):
            write_json(_record_path(self.path), record := record | {"failure": labelling})
            return record
        text = format_textgrid(labelling, seconds)
        written = hashlib.sha256(text.encode()).hexdigest()
        write_json(_record_path(self.path), record | {"written": written})
        write_text(self.path, text)
        return record


def stored_grids(folder: Path, recordings: Sequence[Recording]) -> list[StoredGrid]:
    """`<speaker>/<session>/<the audio's name>.TextGrid` for each of one speaker's recordings.

    Where two would share that place, each gets a further folder.
    """
    places = [
        Path(*map(_folder_name, filter(None, [r.speaker, r.session])), Path(r.audio).stem)
        for r in recordings
    ]
    uses, grids = Counter(str(place).casefold() for place in places), []
    for r, place in zip(recordings, places, strict=True):
        name = slug(r.text) + (f"_set{r.set}" if r.set else "")
        # Format 1 named a recording of unknown speaker by its path.
        former = slug(r.audio) if folder.parent.name == "unknown" else name
        apart = name if uses[str(place).casefold()] > 1 else ""
        path = folder / place.parent / apart / f"{place.name}.TextGrid"
        grids.append(StoredGrid(path, folder / slug(r.speaker) / f"{former}.TextGrid"))
    # A former place that is now another recording's own holds that recording's file.
    taken = {grid.path for grid in grids}
    return [StoredGrid(grid.path) if grid.former in taken else grid for grid in grids]


def _folder_name(name: str) -> str:
    """The name itself wherever a file system allows it."""
    return (
        name
        if re.fullmatch(r'[^\0-\x1f./\\:*?"<>|][^\0-\x1f/\\:*?"<>|]{0,59}', name)
        else slug(name)
    )


def _record(textgrid: Path) -> dict[str, Any]:
    path = _record_path(textgrid)
    return read_json(path) if path.exists() else {}


def _record_path(textgrid: Path) -> Path:
    return textgrid.with_name(f".{textgrid.stem}.json")
