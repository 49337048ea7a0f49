"""An audio file as blocks of samples: from libsndfile where it reads them rightly, else FFmpeg."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
import soundfile

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.samples import FULL_SCALE, checked
from phonovar.formats.truncation import container_fault, ogg_pages

UNKNOWN_LENGTH = 2**63 - 1


class Stream(NamedTuple):
    rate: int
    channels: int
    length: int  # in samples
    # From the start, float32 (samples, channels) in [-1, 1]. Only the last is short of the size.
    blocks: Callable[[int], Iterator[np.ndarray]]


@contextmanager
def opened(path: AnyPath) -> Iterator[Stream]:
    """The file's audio. Any InputError, from here or from the caller's block, gets the path."""
    try:
        with ExitStack() as stack:
            stream = _stream(path, stack)
            if stream.length <= 0:
                raise InputError("holds no samples")
            if stream.length > limits.AUDIO_HOURS * 3600 * stream.rate:
                raise InputError(f"longer than the limit of {limits.AUDIO_HOURS} hours")
            yield stream
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: damaged or truncated ({error.error_string.strip()})") from error


def _stream(path: AnyPath, stack: ExitStack) -> Stream:
    if os.fspath(path).lower().endswith(".raw"):
        raise InputError("raw samples do not give their rate; convert them to WAV")
    file = stack.enter_context(open(path, "rb"))  # noqa: SIM115
    if not (head := file.peek(1024)[:1024]):
        raise InputError("the file is empty")
    if b"embedded-shorten" in head:
        raise InputError("shorten-compressed SPHERE; convert it with sph2pipe")
    if fault := container_fault(file):
        raise InputError(fault)
    source = io.BytesIO(ogg_pages(file)) if head.startswith(b"OggS") else os.fsencode(path)
    try:
        sound = stack.enter_context(soundfile.SoundFile(source))
    except soundfile.LibsndfileError:
        sound = None
    # libsndfile guesses an MP3's length, stops there, and loses samples between blocks.
    if (
        sound is not None
        and 0 < sound.frames < UNKNOWN_LENGTH
        and not sound.subtype.startswith("MPEG")
    ):
        return Stream(sound.samplerate, sound.channels, sound.frames, partial(_blocks, sound))

    from phonovar.formats.ffmpeg import Decoder

    decoder = Decoder(file, to_the_end=sound is not None and sound.frames == 0)
    return Stream(decoder.rate, decoder.channels, decoder.length, decoder.blocks)


def _blocks(sound: soundfile.SoundFile, size: int) -> Iterator[np.ndarray]:
    # Reading whole numbers is several times quicker.
    whole = sound.subtype == "PCM_16"
    if sound.seekable() and sound.tell():
        sound.seek(0)
    while True:
        block = sound.read(size, "int16" if whole else "float32", always_2d=True)
        yield block * (1 / FULL_SCALE) if whole else checked(block)
        if len(block) < size:
            return
