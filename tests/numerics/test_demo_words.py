"""The variance study on the demo's words, whose spans and variation are known."""

from itertools import product

import numpy as np
import pytest
import soxr

from phonovar.corpus.demo.design import RATE, WORDS
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.recordings import Recording
from phonovar.features.lpc import lpc_cepstra
from phonovar.features.vocalic import vocalic_span
from phonovar.segments import Segments
from phonovar.variance.growth import grow
from phonovar.variance.separation import repetition_percent

ANALYSIS_RATE = 10_000


def token(speaker, word, take):
    """The samples, and the first of the vocalic part and the one after its last."""
    samples, labels = speaker.word(Recording("", speaker.name, word, str(take % 4)), take)
    vocalic = [phone for phone in labels if phone.label not in ("SIL", "HH")]
    span = round(vocalic[0].start * ANALYSIS_RATE), round(vocalic[-1].end * ANALYSIS_RATE)
    return soxr.resample(samples, RATE, ANALYSIS_RATE), span


def test_the_vocalic_part_is_found_within_30_ms():
    speakers, errors = [Speaker(f"syn{n:02}") for n in range(1, 12)], []
    for speaker, word, take in product(speakers, WORDS, range(8)):
        samples, span = token(speaker, word, take)
        found = vocalic_span(samples, ANALYSIS_RATE) or (np.inf, np.inf)
        errors.append(np.abs(np.subtract(found, span)).max() / ANALYSIS_RATE)
    assert np.mean(np.array(errors) <= 0.03) >= 0.95


@pytest.mark.parametrize("level", [0, 1000])
def test_silence_and_noise_have_no_vocalic_part(level):
    samples = np.random.default_rng(0).normal(0, level, 5000).astype(np.float32)
    assert vocalic_span(samples, ANALYSIS_RATE) is None


@pytest.mark.parametrize("word", ["we", "high"])
def test_the_share_rises_with_the_variation_between_tokens(word):
    shares = []
    for variation in (0.25, 1, 2.5):
        takes = [token(Speaker("syn01", variation=variation), word, take) for take in range(32)]
        tokens = Segments.of([lpc_cepstra(x[slice(*span)], ANALYSIS_RATE) for x, span in takes])
        shares.append(repetition_percent(tokens.frames, grow(tokens).states))
    assert np.diff(shares).min() > 3
