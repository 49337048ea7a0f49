"""Cutting a cell's takes together, each to the whole word and to its vocalic part."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from phonovar.features.bands import equalised
from phonovar.features.frames import SHIFT_SECONDS, Framing
from phonovar.features.lpc import autocorrelations, cepstra_of
from phonovar.features.vocalic import Span, levels, vocalic_span, vocalic_spans
from phonovar.features.words import MARGIN_FRAMES, find_words
from phonovar.formats.textgrid import Interval
from phonovar.variance.cut_files import Times
from phonovar.variance.takes import Take, Token
from phonovar.variance.token_file import CONTOUR

PICTURE_DB = 55


def cut_cell(takes: Sequence[Take], settings: dict[str, Any]) -> None:
    """Give each take's token its cuts and features, or a reason to leave it out."""
    if not takes:
        return
    rate, vocalic = settings["rate"], settings["vocalic"]
    words = [(0, len(take.samples)) for take in takes]
    spans: Sequence[Span | None] = words
    if vocalic:
        # Corrections have no part in this, so correcting one take moves no other.
        sessions = np.array([take.token.recording.session for take in takes])
        alignment = find_words(equalised([take.spectrogram for take in takes], sessions))
        words = [(a, b) for a, b in (alignment.spans * _shift(rate)).tolist()]
        spans = vocalic_spans([take.samples for take in takes], rate, alignment, **vocalic)
    lags = []
    for take, word, span in zip(takes, words, spans, strict=True):
        if take.correction:
            word, span = _corrected(take, *take.correction, settings)
        _mark(take, word, span, rate)
        heard = take.samples[slice(*span or (0, 0))]
        lags.append(autocorrelations(heard, rate, settings["order"]))
    _give_cepstra([take.token for take in takes], lags)
    used = [take.token for take in takes if not take.token.left_out]
    least = settings["min_length"] * np.median([len(token.cepstra) for token in used] or 0)
    for token in used:
        if len(token.cepstra) < least:
            token.left_out = f"token shorter than {settings['min_length']:g} of its cell's median"


def _corrected(
    take: Take, word: Interval, vocalic: Interval | None, settings: dict[str, Any]
) -> tuple[Span, Span | None]:
    rate = settings["rate"]
    (start, end), span = (
        (round(part.start * rate) - take.offset, round(part.end * rate) - take.offset)
        for part in (word, vocalic or word)
    )
    if vocalic or end <= start:
        return (start, end), span
    found = vocalic_span(take.samples[start:end], rate, **settings["vocalic"])
    return (start, end), found and (start + found[0], start + found[1])


def _mark(take: Take, word: Span, span: Span | None, rate: int) -> None:
    token, power = take.token, take.spectrogram.power

    def times(start: int, end: int) -> Times:
        end = min(end, len(take.samples))
        return round((take.offset + start) / rate, 6), round((take.offset + end) / rate, 6)

    first = min(round(word[0] / _shift(rate)), len(power) - 1)
    last = max(round(word[1] / _shift(rate)), first + 1)
    token.word, token.spectrogram = times(*word), take.spectrogram.part(first, last)
    shown = max(first - MARGIN_FRAMES, 0)
    decibels = 10 * np.log10(power[shown : last + MARGIN_FRAMES] + take.spectrogram.noise)
    pixels = np.interp(decibels - decibels.max(), [-PICTURE_DB, 0], [0, 255]).astype(np.uint8)
    token.picture = times(shown * _shift(rate), 0)[0], pixels
    token.span = span and times(*span)
    if span:
        token.contour = _contour(take.samples, rate, span[0])


def _give_cepstra(tokens: Sequence[Token], lags: Sequence[np.ndarray]) -> None:
    ends = np.cumsum([own.shape[1] for own in lags])
    for token, cepstra in zip(tokens, np.split(cepstra_of(np.hstack(lags)), ends), strict=False):
        missing = "frame" if token.span else "vocalic part"
        token.cepstra, token.left_out = cepstra, "" if len(cepstra) else f"token with no {missing}"


def _contour(samples: np.ndarray, rate: int, start: int) -> np.ndarray:
    decibels = 10 * np.log10(levels(samples, rate) + 1e-3)
    frames = np.array(CONTOUR) + round(start / rate / SHIFT_SECONDS)
    inside = (frames >= 0) & (frames < len(decibels))
    contour = np.full(len(CONTOUR), np.nan)
    contour[inside] = decibels[frames[inside]] - decibels.max(initial=-30)
    return contour


def _shift(rate: int) -> int:
    return Framing.at(rate, SHIFT_SECONDS).shift
