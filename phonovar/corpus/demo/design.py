"""Which files the demo corpus holds. Its default size is the papers' own."""

from itertools import product
from pathlib import Path
from typing import Any

from phonovar.corpus.recordings import Listing, Recording

RATE = 20_000
REMARK = "synthetic demo corpus"
RECEIPT = ".synthesised"
WORDS = {"we": "W IY", "you": "Y UW", "how": "HH AW", "high": "HH AY"}


def speakers(study: str, settings: dict[str, Any]) -> list[str]:
    return [f"syn{n:02}" for n in range(1, settings[study]["speakers"] + 1)]


def recordings(study: str, design: dict[str, int], speaker: str, folder: Path) -> list[Recording]:
    """One speaker's files, each with a label file beside it."""
    if study == "variance":
        takes = product(WORDS, range(1, design["sessions"] + 1), range(1, design["takes"] + 1))
        stems = [
            (f"{w}_{session}_{take}", w, str(session), str(take)) for w, session, take in takes
        ]
    else:
        stems = [(f"{n:03}", f"{n:03}", "", "") for n in range(1, design["sentences"] + 1)]
    return [
        Recording(
            f"{folder / stem}.wav", speaker, text, session, labels=f"{folder / stem}.lab", take=take
        )
        for stem, text, session, take in stems
    ]


def listing(study: str, settings: dict[str, Any], folder: Path) -> Listing:
    files = [
        recording
        for speaker in speakers(study, settings)
        for recording in recordings(study, settings[study], speaker, folder / speaker)
    ]
    return Listing(files, rate=RATE)
