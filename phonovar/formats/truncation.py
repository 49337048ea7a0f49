"""Whether an audio file holds what its container promises. Decoders do not say."""

import os
import re
import struct
from typing import BinaryIO, NamedTuple

from phonovar.errors import InputError


class Chunks(NamedTuple):
    """The layout of a container that is a row of named chunks."""

    first: int
    header: str  # a chunk's name and size, for struct
    audio: bytes = b"data"
    alignment: int = 2
    counted: int = 0  # bytes of the header that the size includes


CHUNKS = {
    b"RIFF": Chunks(12, "<4sI"),
    b"RF64": Chunks(12, "<4sI"),
    b"RIFX": Chunks(12, ">4sI"),
    b"FORM": Chunks(12, ">4sI", audio=b"SSND"),
    b"riff": Chunks(40, "<4s12xQ", alignment=8, counted=24),
    b"caff": Chunks(8, ">4sQ", alignment=1),
}
# A program that writes to a pipe cannot know the size, and gives about the largest there is.
PLACEHOLDERS = [range(0x7F000000, 0x80001000), range(0xFFFF0000, 2**32), range(2**62, 2**64)]
TAGS = (b"ID3", b"TAG", b"APETAGEX")
STRAY_BYTES = 1024
OGG_PAGE = struct.Struct("<4sxB20xB")  # mark, flags, count of segments
OGG_FIRST, OGG_LAST = 2, 4


def container_fault(file: BinaryIO, head: bytes) -> str:
    """What is wrong with the length of a file whose header gives it, if anything."""
    length = file.seek(0, os.SEEK_END)
    if layout := CHUNKS.get(head[:4]):
        return _chunk_fault(file, head, length, layout)
    if head.startswith((b".snd", b"dns.")) and len(head) >= 12:
        start, size = struct.unpack_from(">II" if head[0] == ord(".") else "<II", head, 4)
        return _size_fault(length - start, size)
    if head.startswith(b"NIST_1A") and b"embedded-" not in head:
        fields = dict(re.findall(rb"(\w+) -\w+ (\d+)", head))
        sizes = [int(fields.get(key, 0)) for key in (b"sample_count", b"sample_n_bytes")]
        return shortfall(length - 1024, sizes[0] * sizes[1] * int(fields.get(b"channel_count", 1)))
    return ""


def ogg_pages(file: BinaryIO) -> bytes:
    """A whole Ogg stream, without any tag that follows it."""
    length, end, flags = file.seek(0, os.SEEK_END), file.seek(0), 0
    while len(header := file.read(OGG_PAGE.size)) == OGG_PAGE.size and header.startswith(b"OggS"):
        ended = flags & OGG_LAST
        _, flags, segments = OGG_PAGE.unpack(header)
        if ended and flags & OGG_FIRST:
            raise InputError("several Ogg streams joined end to end; convert it to WAV")
        end = file.seek(end + OGG_PAGE.size + segments + sum(file.read(segments)))
        if end > length:
            raise InputError("truncated: it ends within an Ogg page")
    if not flags & OGG_LAST:
        raise InputError(
            "truncated, or never finished by its recorder: its Ogg stream has no last page; "
            "if all the speech is there, convert it to WAV"
        )
    file.seek(0)
    return file.read(end)


def shortfall(found: float, promised: float, slack: float = 1) -> str:
    if max(found, 0) + slack >= promised:
        return ""
    share = int(100 * max(found, 0) / promised)
    return f"truncated: only {share}% of the audio that its header gives is there"


def _size_fault(found: int, promised: int) -> str:
    return "" if any(promised in sizes for sizes in PLACEHOLDERS) else shortfall(found, promised)


def _chunk_fault(file: BinaryIO, head: bytes, length: int, layout: Chunks) -> str:
    def chunk_at(place: int) -> tuple[bytes, int] | None:
        file.seek(min(place, length))
        if len(header := file.read(width)) < width or not re.match(b"[ -~]{4}", header):
            return None
        name, size = struct.unpack(layout.header, header)
        return name, max(size - layout.counted, 0)

    width, place = struct.calcsize(layout.header), layout.first
    while (chunk := chunk_at(place)) and chunk[0] != layout.audio:
        place += width + chunk[1] + -chunk[1] % layout.alignment
    if not chunk:
        return ""  # the decoder will say
    start, size = place + width, chunk[1]
    if head[12:16] == b"ds64":  # RF64 keeps the size there
        size = int.from_bytes(head[28:36], "little")
    end = start + size
    if end >= length:
        return _size_fault(length - start, size)
    # Some programs do not pad the audio to the next chunk.
    for place in (end, end + -size % layout.alignment):
        if (chunk := chunk_at(place)) and place + chunk[1] <= length:
            return "" if size else "holds no samples"
    file.seek(end)
    rest = file.read(2**16).lstrip(b"\0")
    # With a size of 0 the audio is read to the end of the file.
    if size and len(rest) > STRAY_BYTES and not rest.startswith(TAGS):
        return (
            f"its header's size is wrong: it gives {size:,} bytes of audio, but {length - end:,} "
            "more follow, as when a recorder is interrupted; repair it in a sound editor"
        )
    return ""
