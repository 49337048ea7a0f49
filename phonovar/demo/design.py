"""Which files the demo corpus holds. Its default size is the papers' own."""

from itertools import product
from pathlib import Path
from typing import Any

from phonovar.corpus.recordings import Listing, Recording

RATE = 20_000
REMARK = "synthetic demo corpus"
WORDS = {"we": "W IY", "you": "Y UW", "how": "HH AW", "high": "HH AY"}


def speakers(study: str, settings: dict[str, Any]) -> list[str]:
    return [f"syn{n:02}" for n in range(1, settings[study]["speakers"] + 1)]


def recordings(study: str, design: dict[str, int], speaker: str, folder: Path) -> list[Recording]:
    """One speaker's files, each with a label file beside it."""
    if study == "variance":
        takes = product(WORDS, range(1, design["sessions"] + 1), range(1, design["takes"] + 1))
        stems = [(f"{word}_{session}_{take}", word, str(session)) for word, session, take in takes]
    else:
        stems = [(f"{n:03}", f"{n:03}", "") for n in range(1, design["sentences"] + 1)]
    return [
        Recording(f"{folder / stem}.wav", speaker, text, session, labels=f"{folder / stem}.lab")
        for stem, text, session in stems
    ]


def listing(study: str, settings: dict[str, Any], folder: Path) -> Listing:
    files = [
        recording
        for speaker in speakers(study, settings)
        for recording in recordings(study, settings[study], speaker, folder / speaker)
    ]
    return Listing(files, rate=RATE)
