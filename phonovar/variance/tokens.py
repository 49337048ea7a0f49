"""One speaker's tokens: each cut to its vocalic part and analysed, or left out with a reason."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from phonovar import limits
from phonovar.corpus.duplicates import later_copies
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Finding, Recording
from phonovar.corpus.selection import cell_of
from phonovar.errors import InputError
from phonovar.features.frames import SHIFT_SECONDS, Framing
from phonovar.features.lpc import WINDOW_SECONDS, lpc_cepstra
from phonovar.features.vocalic import levels, vocalic_span
from phonovar.formats.audio import Audio
from phonovar.formats.labels import clip
from phonovar.formats.textgrid import Interval
from phonovar.variance.token_file import CONTOUR


@dataclass
class Token:
    recording: Recording
    cepstra: np.ndarray
    span: tuple[float, float] | None = None
    left_out: str = ""
    digest: str = ""
    contour: np.ndarray = field(default_factory=lambda: np.full(len(CONTOUR), np.nan))

    @property
    def where(self) -> str:
        start = self.recording.start
        return self.recording.audio + ("" if start is None else f" at {start:g} s")

    def row(self) -> dict[str, Any]:
        """The token as a row of a manifest."""
        recording = self.recording
        start, end = self.span or (recording.start, recording.end)
        return {
            "audio": recording.audio,
            "speaker": recording.speaker,
            "word": recording.text,
            "session": recording.session,
            "take": recording.take,
            "channel": recording.channel,
            "start": start,
            "end": end,
            "frames": len(self.cepstra),
            "left_out": self.left_out,
        }


def analyse_tokens(
    recordings: list[Recording], settings: dict[str, Any]
) -> tuple[list[Token], Reading]:
    """One speaker's tokens, with `token_settings`.

    With `max_tokens`, a later token of a cell steps in for each that is left out.
    """
    cells = defaultdict(list)
    for i, recording in enumerate(recordings):
        cells[cell_of(recording, settings["sessions"])].append(i)
    most = settings["max_tokens"] or len(recordings)
    waiting, short = dict(cells), dict.fromkeys(cells, most)
    reading, tokens, ordered = Reading(), dict[int, Token](), list[Token]()
    while chosen := sorted(i for cell in cells for i in waiting[cell][: short[cell]]):
        waiting = {cell: own[short[cell] :] for cell, own in waiting.items()}
        tokens |= _read({i: recordings[i] for i in chosen}, settings, reading)
        ordered = [tokens[i] for i in sorted(tokens)]
        _leave_out_repeats(ordered)
        _leave_out_short(ordered, settings["sessions"], settings["min_length"])
        used = Counter(
            cell_of(t.recording, settings["sessions"]) for t in ordered if not t.left_out
        )
        short = {cell: most - used[cell] for cell in cells}
    reading.files = list({(f["audio"], f["channel"]): f for f in reading.files}.values())
    reading.findings += [Finding(LEFT_OUT, t.left_out, t.where) for t in ordered if t.left_out]
    for cell, own in waiting.items():
        reading.count(LEFT_OUT, "tokens past max_tokens", " ".join(cell).strip(), len(own))
    return ordered, reading


def token_settings(settings: dict[str, Any], spans: str | None, rate: int) -> dict[str, Any]:
    """All that tokens depend on. `vocalic` is None where the corpus gives the cut."""
    vocalic = None if spans == "vocalic" else settings["vocalic"]
    chosen = {key: settings[key] for key in ("order", "sessions", "min_length", "max_tokens")}
    return chosen | {"rate": rate, "vocalic": vocalic}


def _read(
    recordings: dict[int, Recording], settings: dict[str, Any], reading: Reading
) -> dict[int, Token]:
    by_file, tokens = defaultdict(list), {}
    for i, recording in recordings.items():
        by_file[recording.audio, recording.channel].append(i)
    for members in by_file.values():
        with reading.collecting():
            audio = reading.read(recordings[members[0]], settings["rate"])
            for i in members:
                with reading.collecting():
                    tokens[i] = _analyse(recordings[i], audio, settings, reading)
    return tokens


def _analyse(
    recording: Recording, audio: Audio, settings: dict[str, Any], reading: Reading
) -> Token:
    rate = settings["rate"]
    token = Token(recording, np.empty((0, settings["order"])))
    end = audio.seconds if recording.end is None else recording.end
    marked = Interval(recording.start or 0, end, recording.text)
    [marked], clipped = clip(recording.labels or recording.audio, [marked], audio.seconds)
    reading.count(NOTE, "labels clipped to the recording", token.where, clipped)
    if marked.end - marked.start > limits.TOKEN_SECONDS:
        raise InputError(
            f"{token.where}: {marked.end - marked.start:.0f} s is past the limit of "
            f"{limits.TOKEN_SECONDS} s for a token; mark the words in it with labels or a manifest"
        )
    offset = round(marked.start * rate)
    samples = audio.samples[offset : round(marked.end * rate)]
    vocalic = settings["vocalic"]
    span = vocalic_span(samples, rate, **vocalic) if vocalic else (0, len(samples))
    if span is None:
        token.left_out = "token with no vocalic part"
        return token

    cut, framing = samples[span[0] : span[1]], Framing.at(rate, WINDOW_SECONDS)
    token.span = round((offset + span[0]) / rate, 6), round((offset + span[1]) / rate, 6)
    token.cepstra = lpc_cepstra(cut, rate, settings["order"])
    token.digest = hashlib.sha256(cut.data).hexdigest()
    token.contour = _contour(samples, rate, span[0])
    silent = len(framing.frames(cut)) - len(token.cepstra)
    reading.count(LEFT_OUT, "frames of digital silence", token.where, silent)
    if not len(token.cepstra):
        token.left_out = "token with no frame"
    return token


def _contour(samples: np.ndarray, rate: int, start: int) -> np.ndarray:
    decibels = 10 * np.log10(levels(samples, rate) + 1e-3)
    frames = np.array(CONTOUR) + round(start / rate / SHIFT_SECONDS)
    inside = (frames >= 0) & (frames < len(decibels))
    contour = np.full(len(CONTOUR), np.nan)
    contour[inside] = decibels[frames[inside]] - decibels.max(initial=-30)
    return contour


def _leave_out_repeats(tokens: list[Token]) -> None:
    """The same samples twice would pass for a perfect repetition."""
    used = [token for token in tokens if not token.left_out]
    for i, first in later_copies(token.digest for token in used).items():
        used[i].left_out = f"the same audio as {used[first].where}"


def _leave_out_short(tokens: list[Token], sessions: str, min_length: float) -> None:
    cells = defaultdict(list)
    for token in tokens:
        if not token.left_out:
            cells[cell_of(token.recording, sessions)].append(token)
    for cell in cells.values():
        least = min_length * np.median([len(token.cepstra) for token in cell])
        for token in cell:
            if len(token.cepstra) < least:
                token.left_out = f"token shorter than {min_length:g} of its cell's median"
