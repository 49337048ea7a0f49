"""Audio files: one channel, at the analysis rate, at 16-bit scale."""

import hashlib
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import ArrayLike

from phonovar.errors import InputError
from phonovar.formats.decoding import Stream, opened
from phonovar.formats.files import AnyPath, replacing
from phonovar.formats.samples import FULL_SCALE, checked_rate, scaled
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
    with opened(path) as stream:
        return stream.rate, stream.length / stream.rate


def read_audio(path: AnyPath, rate: int | None = None, channel: int | None = None) -> Audio:
    """Read a channel, by default the loudest, and bring it down to `rate`.

    Channels count from 1. A file that is damaged, or whose rate is lower, raises InputError.

    >>> read_audio("new.wav", rate=16000).rate
    16000
    """
    rate = None if rate is None else checked_rate(rate)
    with opened(path) as stream:
        source, channels = stream.rate, stream.channels
        rate = rate or source
        if source < rate:
            raise InputError(
                f"its rate, {source} Hz, is below the analysis rate of {rate} Hz; "
                f"lower the study's rate to {source} or exclude the file"
            )
        if channel is None:
            channel = 1 if channels == 1 else _loudest(stream)
        if not isinstance(channel, int | np.integer) or not 1 <= channel <= channels:
            raise InputError(f"no channel {channel!r}; it has {channels}, counted from 1")

        resampler = soxr.ResampleStream(source, rate, 1) if source != rate else None
        samples = np.empty(stream.length * rate // source + 2, np.float32)
        digest, read, filled = hashlib.sha256(), 0, 0
        for block in stream.blocks(BLOCK):
            mono = np.ascontiguousarray(block[:, channel - 1])
            digest.update(mono.data)
            read += len(mono)
            if resampler:
                mono = resampler.resample_chunk(mono, last=len(block) < BLOCK)
            samples[filled : filled + len(mono)] = mono
            filled += len(mono)
        # Some Vorbis encoders count a few samples more than they write.
        if fault := shortfall(read, stream.length, slack=source / 100):
            raise InputError(fault)
    origin = Source(source, read / source, channel, channels, digest.hexdigest())
    return Audio(samples[:filled], rate, _source=origin)


def write_audio(path: AnyPath, samples: np.ndarray, rate: int) -> None:
    # Through memory, as libsndfile waits for the disk after each file.
    soundfile.write(data := io.BytesIO(), to_pcm(samples), rate, format=Path(path).suffix[1:])
    with replacing(path) as partial:
        partial.write_bytes(data.getbuffer())


def to_pcm(samples: np.ndarray) -> np.ndarray:
    return samples.round().clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)


def _loudest(stream: Stream) -> int:
    blocks = stream.blocks(max(stream.rate // 10, 1))
    envelopes = np.sqrt([np.einsum("ij,ij->j", block, block) for block in blocks], dtype=float)
    products = envelopes.T @ envelopes
    power = products.diagonal()
    loudest = int(power.argmax())
    unlike = products[loudest] < ALIKE_ENVELOPES * np.sqrt(power * power[loudest])
    if (unlike & (power > WEAK_CHANNEL_POWER * power[loudest])).any():
        raise InputError(
            f"its {stream.channels} channels hold different sounds, perhaps two talkers; "
            "say which to use with channel (1 is the left)"
        )
    return loudest + 1
