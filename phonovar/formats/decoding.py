"""An audio file as blocks of samples: from libsndfile where it reads them rightly, else FFmpeg."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np
import soundfile

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.samples import from_decoder
from phonovar.formats.truncation import container_fault, ogg_pages

UNKNOWN_LENGTH = 2**63 - 1


class Stream(NamedTuple):
    rate: int
    channels: int
    length: int  # in samples
    # From the start, float32 (samples, channels) at 16-bit scale. Only the last is short.
    blocks: Callable[[int], Iterator[np.ndarray]]


@contextmanager
def opened(path: AnyPath) -> Iterator[Stream]:
    """The file's audio. Any InputError, from here or from the caller's block, gets the path."""
    sound = None
    try:
        if os.fspath(path).lower().endswith(".raw"):
            raise InputError("raw samples do not give their rate; convert them to WAV")
        with open(path, "rb", buffering=0) as file:
            stream = _stream(file, sound := _sound(path, file))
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
    finally:
        if sound is not None:
            sound.close()


def _sound(path: AnyPath, file: BinaryIO) -> soundfile.SoundFile | None:
    """The file as libsndfile sees it, if it can, once the container has been checked."""
    if not (head := file.read(1024)):
        raise InputError("the file is empty")
    if b"embedded-shorten" in head:
        raise InputError("shorten-compressed SPHERE; convert it with sph2pipe")
    if fault := container_fault(file, head):
        raise InputError(fault)
    source = io.BytesIO(ogg_pages(file)) if head.startswith(b"OggS") else os.fsencode(path)
    try:
        return soundfile.SoundFile(source)
    except soundfile.LibsndfileError:
        return None


def _stream(file: BinaryIO, sound: soundfile.SoundFile | None) -> Stream:
    if sound is not None and 0 < sound.frames < UNKNOWN_LENGTH:
        subtype = sound.subtype
        # libsndfile guesses an MP3's length, stops there, and loses samples between blocks.
        if not subtype.startswith("MPEG"):
            blocks = partial(_blocks, sound, subtype == "PCM_16")
            return Stream(sound.samplerate, sound.channels, sound.frames, blocks)

    from phonovar.formats.ffmpeg import Decoder

    decoder = Decoder(file, to_the_end=sound is not None and sound.frames == 0)
    return Stream(decoder.rate, decoder.channels, decoder.length, decoder.blocks)


def _blocks(sound: soundfile.SoundFile, whole: bool, size: int) -> Iterator[np.ndarray]:
    """Reading `whole` numbers is several times quicker, and they need no check."""
    if sound.channels > 1 and sound.tell():  # read once already, to choose the channel
        sound.seek(0)
    while True:
        block = sound.read(size, "int16" if whole else "float32", always_2d=True)
        yield block.astype(np.float32) if whole else from_decoder(block)
        if len(block) < size:
            return
