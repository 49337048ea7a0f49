"""ELAN's annotation files, .eaf."""

import os
import re

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.text import composed
from phonovar.formats.textgrid import Interval, Tier


def is_eaf(data: bytes) -> bool:
    return re.search(rb"<ANNOTATION_DOCUMENT\b", data[:2000].replace(b"\0", b"")) is not None


def read_eaf(path: AnyPath) -> list[Tier]:
    """The tiers, with times in the audio. One whose annotations lack times has no intervals."""
    from pympi.Elan import Eaf

    try:
        eaf = Eaf(os.path.abspath(path), suppress_version_warning=True)
        origin = _origin(eaf.get_linked_files())
        rows = {name: eaf.get_annotation_data_for_tier(name) for name in eaf.get_tier_names()}
    except Exception as error:  # pympi raises nothing narrower
        raise InputError(f"{path}: not an ELAN file that can be read ({error})") from error
    return [Tier(composed(name), _intervals(rows[name], origin)) for name in rows]


def _origin(media: list[dict[str, str]]) -> int:
    """Where in the audio ELAN's time starts, in milliseconds; users set it to match a video."""
    audio = [file for file in media if file.get("MIME_TYPE", "").startswith("audio")] or media
    return int(audio[0].get("TIME_ORIGIN", 0)) if audio else 0


def _intervals(rows: list[tuple], origin: int) -> list[Interval] | None:
    spans = [row[:2] for row in rows]
    # Subdivisions that were never aligned have no times, or all have their parent's.
    if any(None in span for span in spans) or len(set(spans)) < len(spans):
        return None
    return [
        Interval((start + origin) / 1000, (end + origin) / 1000, composed(label))
        for start, end, label, *_ in rows
    ]
