"""The file of one speaker's phone segments, by class."""

from typing import Any

from phonovar.formats.arrays import flatten, load, load_array, save
from phonovar.formats.files import AnyPath
from phonovar.segments import Phones, Segments


def save_phones(
    path: AnyPath, speaker: str, segments: dict[str, Segments], phones: dict[str, Phones]
) -> None:
    columns: dict[str, Any] = {"speaker": speaker}
    for bpc in segments:
        columns |= flatten(segments[bpc], bpc) | flatten(phones[bpc], bpc)
    save(path, **columns)


def load_speaker(path: AnyPath) -> str:
    return str(load_array(path, "speaker"))


def load_segments(path: AnyPath, bpc: str) -> Segments:
    return load(path, Segments, bpc)


def load_phones(path: AnyPath, bpc: str) -> Phones:
    return load(path, Phones, bpc)
