"""Signs that an audio file was cut short. libsndfile reads what is left without complaint."""

import re
from typing import BinaryIO

from soundfile import SoundFile

SIZES = r" *: (\d+) \(should be (\d+)\)"
# libsndfile's log of the header holds 2,048 bytes, which long tags can fill before the audio.
FULL_LOG = 2000
# A program that writes to a pipe cannot know the size, and gives about the largest there is.
UNKNOWN_SIZE = 0x7FFF0000


def shortfall(sound: SoundFile, file: BinaryIO, read: int) -> str:
    """What is missing, if anything, now that `read` samples have been decoded."""
    log, promised, found = sound.extra_info, sound.frames, read
    chunks = "data|SSND|Data Size|Riff size|riff" + "|RIFF|FORM" * (len(log.encode()) > FULL_LOG)
    if "Junk after the last page" in log:
        return "it ends within an Ogg page"
    if sizes := re.search(f"(?:{chunks}){SIZES}", log):
        promised, found = int(sizes[1]), int(sizes[2])
    elif sound.format == "NIST" and (
        count := re.search(rb"sample_count -i (\d+)", file.read(1024))
    ):
        promised = int(count[1])
    elif sound.format == "MP3" and not _counts_its_frames(file):
        return ""  # its length was only an estimate
    if found + 1 < promised < UNKNOWN_SIZE:
        return f"only {100 * found // promised}% of its audio is there"
    return ""


def _counts_its_frames(mp3: BinaryIO) -> bool:
    """Whether the first frame, after any ID3 tag, is a Xing header."""
    tag = mp3.read(10)
    size = sum(byte << 7 * i for i, byte in enumerate(reversed(tag[6:])))
    mp3.seek(10 + size if tag.startswith(b"ID3") else 0)
    return bool(re.search(b"Xing|Info", mp3.read(48)))
