"""Small audio and label files for the tests of the input layer."""

from pathlib import Path

import numpy as np
import soundfile

from phonovar.corpus.recordings import LEFT_OUT, NOTE, PROBLEM

RATE = 16_000
ODD_NAMES = ["José M.", "李", "{x}", "$(id)", "=1+1", "<b>", "a_b&c", "NA", "001", "01", "010"]


def noise(seconds=1.0, rate=RATE, seed=0):
    return np.random.default_rng(seed).uniform(-0.3, 0.3, round(seconds * rate))


def sine(seconds=1.0, rate=RATE, hertz=200):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(path, samples=None, rate=RATE, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, noise(rate=rate) if samples is None else samples, rate, **options)
    return str(path)


def put(path, text="", encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return str(path)


def problems(result):
    return [f.what for f in result.findings if f.level == PROBLEM]


def left_out(result):
    return [(f.what, f.where) for f in result.findings if f.level == LEFT_OUT]


def counts(result):
    return {f.what: f.times for f in result.findings if f.level in (LEFT_OUT, NOTE)}
