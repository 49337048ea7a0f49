"""MP3 as Praat shows it, and what phones, browsers and pipes write, decoded by FFmpeg."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.samples import from_decoder
from phonovar.formats.truncation import shortfall

# No playlists: they would have FFmpeg open other files and addresses.
FORMATS = "aac,aiff,amr,asf,au,caf,flac,matroska,mov,mp3,ogg,w64,wav"
# Praat takes an MP3's Xing header for a frame of silence, and then drops this many samples.
PRAAT_DELAY = 625
# It reads the last frame only if so many bytes follow it.
PRAAT_GUARD = 8
SLACK_SECONDS = 0.1
# A join or a stray tag costs an MP3 a frame, which becomes silence so that the rest stays in time.
LOST_FRAMES = 2
LOST_SHARE = 0.01


class Decoder:
    """The rate, channels, length and samples of a file's one audio track."""

    def __init__(self, file: BinaryIO, to_the_end: bool) -> None:
        self._file = file
        self._options = {"format_whitelist": FORMATS, "ignore_length": str(int(to_the_end))}
        self._start = 0  # where time zero lies in the decoded samples
        with self._opened() as container:
            self._mp3 = container.format.name == "mp3"
            (self._measure_mp3 if self._mp3 else self._measure)(container)

    def blocks(self, size: int) -> Iterator[np.ndarray]:
        """Blocks (samples, channels), of which only the last is short of the size."""
        held = [np.zeros((max(-self._start, 0), self.channels), np.float32)]
        count, place = len(held[0]), -self._start
        with self._opened() as container:
            for frame in self._frames(container):
                held.append(frame[max(-place, 0) : max(self.length - place, 0)])
                count, place = count + len(held[-1]), place + len(frame)
                while count >= size:
                    joined = np.concatenate(held)
                    yield from_decoder(joined[:size])
                    held, count = [joined[size:]], count - size
        yield from_decoder(np.concatenate(held))

    @contextmanager
    def _opened(self) -> Iterator[InputContainer]:
        self._file.seek(0)
        try:
            with av.open(self._file, "r", options=self._options) as media:
                if (tracks := len(media.streams.audio)) != 1:
                    raise InputError(f"holds {tracks} audio tracks; save the one to use as WAV")
                if media.streams.audio[0].codec_context is None:
                    raise InputError("its audio is in an unknown coding; convert it to WAV")
                yield media
        except (av.FFmpegError, ValueError, OSError) as error:
            self._file.seek(0)
            if self._file.read(8).endswith(b"ftyp"):
                raise InputError("a damaged or truncated M4A or MP4 file") from error
            raise InputError(
                "not audio that can be read, or truncated; if it plays, convert it to WAV"
            ) from error

    def _frames(self, container: InputContainer) -> Iterator[np.ndarray]:
        track, floats, lost = container.streams.audio[0], av.AudioResampler("flt"), 0
        if self._mp3:
            track.codec_context.options = {"flags2": "+skip_manual"}  # keep the encoder's delay
        for packet in container.demux(track):
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                lost += 1
                if not self._mp3 or lost > LOST_FRAMES + LOST_SHARE * self.length / self._frame:
                    raise
                yield np.zeros((self._frame, self.channels), np.float32)
                continue
            for frame in chain.from_iterable(map(floats.resample, frames)):
                yield frame.to_ndarray().reshape(frame.samples, -1)

    def _measure(self, container: InputContainer) -> None:
        """Count by decoding, since a browser or a pipe leaves the length out of the header."""
        track = container.streams.audio[0]
        self.length, end = 0, 0.0
        for frame in container.decode(track):
            self.length += frame.samples
            end = (frame.time or 0) + frame.samples / frame.sample_rate
            if self.length > limits.AUDIO_HOURS * 3600 * frame.sample_rate:
                break
        self._describe(track)
        if container.format.name.startswith(("mov", "flac")) and track.duration and track.time_base:
            promised = float(track.duration * track.time_base)
        elif container.format.name.startswith("matroska") and len(container.streams) == 1:
            promised = (container.duration or 0) / av.time_base
        else:
            promised = 0  # at best an estimate
        if fault := shortfall(end, min(promised, limits.AUDIO_HOURS * 3600), SLACK_SECONDS):
            raise InputError(fault)

    def _measure_mp3(self, container: InputContainer) -> None:
        track = container.streams.audio[0]
        self._describe(track)
        self._frame = track.codec_context.frame_size
        count = first = end = 0
        for packet in container.demux(track):
            if packet.size and packet.pos is not None:
                first = first if count else packet.pos
                count, end = count + 1, packet.pos + packet.size
        skipped = _before_the_frames(self._file, first)
        counted = re.search(rb"(?s)(?:Xing|Info)\0\0\0[\1\3\5\7\11\13\15\17](....)", skipped)
        if counted and (fault := shortfall(count, int.from_bytes(counted[1]))):
            raise InputError(fault)
        self._start = PRAAT_DELAY - self._frame * bool(re.search(b"Xing|Info|VBRI", skipped))
        count -= self._file.seek(0, os.SEEK_END) - end < PRAAT_GUARD
        self.length = count * self._frame - self._start

    def _describe(self, track: av.AudioStream) -> None:
        self.rate, self.channels = track.codec_context.sample_rate, track.codec_context.channels


def _before_the_frames(mp3: BinaryIO, first: int) -> bytes:
    """What lies between any ID3 tag and the first frame of sound, or the end of it."""
    mp3.seek(0)
    tag = mp3.read(10)
    size = sum(byte << 7 * i for i, byte in enumerate(reversed(tag[6:])))
    start = mp3.seek(max(10 + size if tag.startswith(b"ID3") else 0, first - 4096))
    return mp3.read(max(first - start, 0))
