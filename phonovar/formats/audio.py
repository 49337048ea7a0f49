"""Audio files: one channel, at the analysis rate, at 16-bit scale."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import soundfile
import soxr

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.truncation import shortfall

FULL_SCALE = np.float32(32768)
BLOCK = 2**18
# Another channel may be another talker unless it is this much weaker, or rises and falls alike.
WEAK_CHANNEL_POWER = 0.01
ALIKE_ENVELOPES = 0.9


@dataclass(frozen=True)
class Audio:
    samples: np.ndarray
    source_rate: int
    seconds: float
    channel: int  # counted from 1
    channels: int
    digest: str  # of the channel's decoded samples, so the same for WAV and FLAC


def header(path: AnyPath) -> tuple[int, float]:
    """The rate, and the length in seconds."""
    with _opened(path) as file:
        return file.samplerate, file.frames / file.samplerate


def read_audio(path: AnyPath, rate: int | None = None, channel: int | None = None) -> Audio:
    """Read a channel, by default the loudest, and bring it down to `rate`."""
    with _opened(path) as file:
        source = file.samplerate
        rate = rate or source
        if source < rate:
            raise InputError(
                f"{path}: its rate, {source} Hz, is below the analysis rate of {rate} Hz; "
                f"lower the study's rate to {source} or exclude the file"
            )
        channel = channel or (1 if file.channels == 1 else _loudest(path, file))
        if channel > file.channels:
            raise InputError(f"{path}: no channel {channel}; it has {file.channels}")

        resampler = soxr.ResampleStream(source, rate, 1) if source != rate else None
        samples = np.empty(file.frames * rate // source + 2, np.float32)
        digest, read, filled = hashlib.sha256(), 0, 0
        for block, last in _blocks(path, file, BLOCK):
            mono = block[:, channel - 1] * FULL_SCALE
            digest.update(mono.data)
            read += len(mono)
            if resampler:
                mono = resampler.resample_chunk(mono, last)
            samples[filled : filled + len(mono)] = mono
            filled += len(mono)
        with open(path, "rb") as raw:
            if missing := shortfall(file, raw, read):
                raise InputError(f"{path}: truncated: {missing}")
        return Audio(
            samples[:filled], source, read / source, channel, file.channels, digest.hexdigest()
        )


def write_audio(path: AnyPath, samples: np.ndarray, rate: int) -> None:
    with replacing(path) as partial:
        soundfile.write(partial, to_pcm(samples), rate)


def to_pcm(samples: np.ndarray) -> np.ndarray:
    return samples.round().clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)


@contextmanager
def _opened(path: AnyPath) -> Iterator[soundfile.SoundFile]:
    if os.fspath(path).lower().endswith(".raw"):
        raise InputError(f"{path}: raw samples do not give their rate; convert them to WAV")
    try:
        with soundfile.SoundFile(os.fsencode(path)) as file:
            if file.frames == 0:
                raise InputError(f"{path}: holds no samples")
            if file.frames > limits.AUDIO_HOURS * 3600 * file.samplerate:
                raise InputError(
                    f"{path}: longer than the limit of {limits.AUDIO_HOURS} hours, "
                    "or its header does not give its length"
                )
            yield file
    except soundfile.LibsndfileError as error:
        head = _head(path)
        if not head:
            raise InputError(f"{path}: the file is empty") from error
        if b"embedded-shorten" in head:
            cause = "shorten-compressed SPHERE; convert it with sph2pipe"
        else:
            cause = f"not audio that can be read, or truncated ({error.error_string.strip()})"
        raise InputError(f"{path}: {cause}") from error


def _head(path: AnyPath) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(1024)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _blocks(
    path: AnyPath, file: soundfile.SoundFile, size: int
) -> Iterator[tuple[np.ndarray, bool]]:
    """Blocks (samples, channels), each with whether it is the last."""
    # Reading whole numbers is several times quicker, and they need no check.
    whole = file.subtype == "PCM_16"
    last = False
    while not last:
        block = file.read(size, "int16" if whole else "float32", always_2d=True)
        last = len(block) < size
        if not whole and not np.abs(block).max(initial=0) < 1e6:
            raise InputError(f"{path}: holds NaN, infinite or absurdly large samples")
        yield (block * (1 / FULL_SCALE) if whole else block), last


def _loudest(path: AnyPath, file: soundfile.SoundFile) -> int:
    blocks = _blocks(path, file, file.samplerate // 10)
    envelopes = np.sqrt([np.einsum("ij,ij->j", block, block) for block, _ in blocks], dtype=float)
    file.seek(0)
    products = envelopes.T @ envelopes
    power = products.diagonal()
    loudest = int(power.argmax())
    unlike = products[loudest] < ALIKE_ENVELOPES * np.sqrt(power * power[loudest])
    if (unlike & (power > WEAK_CHANNEL_POWER * power[loudest])).any():
        raise InputError(
            f"{path}: its {file.channels} channels hold different sounds, perhaps two talkers; "
            "say which to use with channel (1 is the left)"
        )
    return loudest + 1
