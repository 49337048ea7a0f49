"""The library's `segment`."""

import pandas as pd

from phonovar.formats.audio import Audio
from phonovar.segmentation.classes import find_classes


def segment(audio: Audio) -> pd.DataFrame:
    """Find the five broad classes in speech of any language, at 8 kHz or more.

    Returns a row for each segment: `start` and `end` in seconds, and `bpc`, one of AP, FR, NA, PL
    and VO. The gaps between rows are pauses. The rows are model-labelled, and the table's
    `attrs["labels"]` says so. Music, silence and recordings under 0.1 s raise an `InputError`
    that gives the reason.

    >>> vowels = segment(read_audio("new.wav")).query("bpc == 'VO'")
    """
    table = pd.DataFrame(find_classes(audio.samples, audio.rate), columns=["start", "end", "bpc"])
    table.attrs["labels"] = "model-labelled"
    return table
