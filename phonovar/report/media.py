"""Files, pictures and sounds as the page holds them: small, and within an address."""

import base64
import io
from pathlib import Path

import numpy as np
import soundfile
import soxr
from PIL import Image

from phonovar.formats.audio import FULL_SCALE, Audio

# A figure's PNG of more bytes is shown as WebP, within these pixels. Its PDF stays as it is.
LARGE_BYTES, MOST_PIXELS = 300_000, (1600, 16_000)
SOUND_RATE = 16_000
# The pictures are our own, and a tall figure at a high dpi is past Pillow's limit.
Image.MAX_IMAGE_PIXELS = None


def address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def picture(path: Path) -> tuple[str, bool]:
    """A figure, and whether it is too tall to be read if shrunk to one printed page."""
    with Image.open(path) as image:
        tall = image.height > 2 * image.width
        if path.stat().st_size <= LARGE_BYTES:
            return address(path.read_bytes(), "image/png"), tall
        image.thumbnail(MOST_PIXELS)
        return _webp(image.convert("RGB"), quality=85), tall


def spectrogram(pixels: np.ndarray) -> str:
    """From (frames, bands), with 255 for the loudest. It takes a few hundred bytes."""
    return _webp(Image.fromarray(255 - pixels.T[::-1]), quality=60)


def sound(audio: Audio, start: float, end: float) -> str:
    samples = audio.samples[max(round(start * audio.rate), 0) : round(end * audio.rate)]
    # MP3 plays in every browser, but only at certain rates.
    samples = soxr.resample(samples / FULL_SCALE, audio.rate, SOUND_RATE)
    soundfile.write(buffer := io.BytesIO(), samples, SOUND_RATE, format="MP3")
    return address(buffer.getvalue(), "audio/mpeg")


def _webp(image: Image.Image, quality: int) -> str:
    image.save(buffer := io.BytesIO(), "webp", quality=quality, method=2)
    return address(buffer.getvalue(), "image/webp")
