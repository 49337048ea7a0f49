"""Audio files: one channel, at the analysis rate, at 16-bit scale."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import ArrayLike

from phonovar import limits
from phonovar.errors import InputError
from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.samples import ABSURD_PEAK, FULL_SCALE, checked_rate, scaled
from phonovar.formats.truncation import shortfall

BLOCK = 2**18
# Another channel may be another talker unless it is this much weaker, or rises and falls alike.
WEAK_CHANNEL_POWER = 0.01
ALIKE_ENVELOPES = 0.9


class Source(NamedTuple):
    """What audio was before any resampling."""

    rate: int
    seconds: float
    channel: int
    channels: int
    digest: str


class Audio:
    """One channel of sound, from integers (scaled by their type) or floats in [-1, 1].

    Attributes:
        samples: float32 at 16-bit scale, from -32768 to 32768. Such floats are accepted too.
        rate: of `samples`, in Hz.
        source_rate: the rate before any resampling.
        seconds: the length.
        channel: which of the file's `channels` this is, counted from 1.
        digest: of the samples before any resampling, so the same for WAV and FLAC.

    Example:
        >>> audio = Audio(0.5 * np.sin(np.arange(24000) / 10), 48000)
        >>> audio.seconds, round(audio.samples.max())
        (0.5, 16384)
        >>> len(audio.resampled(16000).samples)
        8000
    """

    def __init__(self, samples: ArrayLike, rate: int, *, _source: Source | None = None) -> None:
        if _source is None:
            samples, rate = scaled(samples).astype(np.float32), checked_rate(rate)
            if not len(samples):
                raise InputError("there are no samples")
            digest = hashlib.sha256(samples.data).hexdigest()
            _source = Source(rate, len(samples) / rate, 1, 1, digest)
        self.samples, self.rate, self._source = np.asarray(samples), rate, _source
        self.source_rate, self.seconds, self.channel, self.channels, self.digest = _source

    def __repr__(self) -> str:
        return f"<Audio: {self.seconds:.2f} s at {self.rate} Hz>"

    def resampled(self, rate: int) -> "Audio":
        """The audio at a rate that is no higher: raising it would leave the top band empty."""
        if (rate := checked_rate(rate)) == self.rate:
            return self
        if rate > self.rate:
            raise InputError(
                f"the audio's rate, {self.rate} Hz, is below the analysis rate of {rate} Hz"
            )
        return Audio(soxr.resample(self.samples, self.rate, rate), rate, _source=self._source)


def header(path: AnyPath) -> tuple[int, float]:
    """The rate, and the length in seconds."""
    with _opened(path) as file:
        return file.samplerate, file.frames / file.samplerate


def read_audio(path: AnyPath, rate: int | None = None, channel: int | None = None) -> Audio:
    """Read a channel, by default the loudest, and bring it down to `rate`.

    Channels count from 1. A file that is damaged, or whose rate is lower, raises InputError.

    Example:
        >>> read_audio("interview.wav", rate=16000, channel=2)  # doctest: +SKIP
        <Audio: 95.20 s at 16000 Hz>
    """
    rate = None if rate is None else checked_rate(rate)
    with _opened(path) as file:
        source = file.samplerate
        rate = rate or source
        if source < rate:
            raise InputError(
                f"{path}: its rate, {source} Hz, is below the analysis rate of {rate} Hz; "
                f"lower the study's rate to {source} or exclude the file"
            )
        if channel is None:
            channel = 1 if file.channels == 1 else _loudest(path, file)
        if not isinstance(channel, Integral) or not 1 <= channel <= file.channels:
            raise InputError(
                f"{path}: no channel {channel!r}; it has {file.channels}, counted from 1"
            )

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
        origin = Source(source, read / source, channel, file.channels, digest.hexdigest())
        return Audio(samples[:filled], rate, _source=origin)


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
        if not whole and not np.abs(block).max(initial=0) < ABSURD_PEAK:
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
