"""One speaker's consistency, as the columns of its tables."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import NOTE
from phonovar.corpus.selection import cell_of
from phonovar.features.bands import CENTRES_HZ
from phonovar.features.frames import SHIFT_SECONDS
from phonovar.variance.consistency.distances import LEAST_TAKES
from phonovar.variance.consistency.measure import FIGURES, Measures, measure
from phonovar.variance.takes import Token

FLAGGED = "takes unlike the others (another word, or a broken recording?)"
TOO_FEW = f"fewer than {LEAST_TAKES} usable takes, so no consistency"

Columns = dict[str, Any]  # arrays of one length, and single values that hold for all rows
Arrays = dict[str, np.ndarray]  # columns, each as `<table>.<column>`


def speaker_results(tokens: Sequence[Token], sessions: str, reading: Reading) -> Arrays:
    """The cells, tokens, profile and spectrum. Flagged takes and blank cells go to `reading`."""
    cells, judged, results = defaultdict(list), {}, defaultdict[str, list[Columns]](list)
    for token in tokens:
        cells[cell_of(token.recording, sessions)].append(token)
    for cell, own in cells.items():
        names = {"speaker": cell[0], "word": cell[1]} | ({"session": cell[2]} if cell[2] else {})
        used = [token for token in own if not token.left_out]
        row = names | {"tokens": len(used)} | dict.fromkeys(FIGURES, np.nan)
        if len(used) < LEAST_TAKES:
            reading.count(NOTE, TOO_FEW, " ".join(names.values()))
            results["cells"].append(row | {"note": TOO_FEW if used else own[0].left_out})
            continue
        spectrograms = [token.spectrogram for token in used if token.spectrogram]
        found = measure(spectrograms, np.array([token.recording.session for token in used]))
        results["cells"].append(row | found.figures | {"note": ""})
        results["profile"].append(names | _profile(found, used))
        results["spectrum"].append(names | _spectrum(found))
        for token, distance, outlier in zip(used, found.distances, found.outliers, strict=True):
            judged[id(token)] = distance, outlier
            reading.count(NOTE, FLAGGED, token.where, int(outlier))
    results["tokens"] = [
        _token(token, *judged.get(id(token), (np.nan, bool(token.left_out))))
        for token in tokens
        if token.word
    ]
    return _arrays(results)


def _token(token: Token, distance: float, outlier: bool) -> Columns:
    recording, times = token.recording, [*(token.word or ()), *(token.span or (np.nan, np.nan))]
    return {
        "speaker": recording.speaker,
        "word": recording.text,
        "session": recording.session,
        "take": recording.take,
        "audio": os.path.abspath(recording.audio),
        "channel": str(recording.channel or ""),
        **dict(zip(["start", "end", "vocalic_start", "vocalic_end"], times, strict=True)),
        "distance": distance,
        "outlier": outlier,
        "corrected": token.corrected,
        "textgrid": token.textgrid,
        "left_out": token.left_out,
    }


def _profile(found: Measures, tokens: Sequence[Token]) -> Columns:
    """A point's phone is the one that most of the labelled takes have there."""
    middles, labels = np.arange(len(found.profile)) + 0.5, []
    for token, path in zip(tokens, found.paths, strict=True):
        if token.phones and token.word:
            starts, ends, names = map(np.array, zip(*token.phones, strict=True))
            times = token.word[0] + (path + 0.5) * SHIFT_SECONDS
            at = (np.searchsorted(starts, times, "right") - 1).clip(0)
            labels.append(np.where((starts[at] <= times) & (times < ends[at]), names[at], ""))
    return {
        "time": middles * SHIFT_SECONDS,
        "position": middles / len(middles),
        "phone": [Counter(at).most_common(1)[0][0] for at in zip(*labels, strict=True)] or "",
        "variability": found.profile,
    }


def _spectrum(found: Measures) -> Columns:
    frame, band = np.indices(found.level.shape).reshape(2, -1)
    return {
        "time": (frame + 0.5) * SHIFT_SECONDS,
        "hertz": CENTRES_HZ[band].round().astype(int),
        "level_db": found.level.ravel().astype(float).round(1),
        "spread_db": found.spread.ravel().astype(float).round(2),
    }


def _arrays(results: dict[str, list[Columns]]) -> Arrays:
    arrays = {}
    for table, parts in results.items():
        filled = [np.broadcast_arrays(*map(np.atleast_1d, part.values())) for part in parts]
        for i, column in enumerate(parts[0] if parts else ()):
            arrays[f"{table}.{column}"] = np.concatenate([part[i] for part in filled])
    return arrays
