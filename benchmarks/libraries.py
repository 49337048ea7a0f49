"""Consistency beside dtaidistance, and voice comparison beside Resemblyzer."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import phonovar as pv
from benchmarks.display import Row
from benchmarks.measure import COMMAND, run, timed
from phonovar.features.warping import ring_distances
from phonovar.formats.audio import FULL_SCALE, write_audio
from training.voices.calibration import as_audio
from training.voices.sessions import RATE
from training.voices.trials import directions

ROUNDS = 5
COLD_RESEMBLYZER = """\
import numpy, resemblyzer
encoder = resemblyzer.VoiceEncoder("cpu", verbose=False)
print(numpy.load("known.npy") @ encoder.embed_utterance(resemblyzer.preprocess_wav("piece.wav")))
"""


def consistency(words: Path) -> list[Row]:
    """On the very takes that `pv.consistency` warps."""
    from dtaidistance.dtw_ndim import distance_matrix_fast

    corpus = pv.read_corpus(audio=f"{words}/{{speaker}}/{{word}}_{{take}}.flac")
    with patch(
        "phonovar.variance.consistency.distances.ring_distances", wraps=ring_distances
    ) as spy:
        whole = timed(lambda: pv.consistency(corpus))[1]
    cells = [call.args[0].astype(float) for call in spy.call_args_list]
    (ours, seconds), (theirs, peers) = _alternating(
        cells,
        lambda takes: ring_distances(takes, len(takes) // 2)[0][:-1, 0] * takes.shape[1],
        lambda takes: distance_matrix_fast(takes, parallel=False, inner_dist="euclidean").diagonal(
            1
        ),
    )
    # It counts a diagonal step once, and so the distances cannot agree exactly.
    likeness = np.median([np.corrcoef(a, b)[0, 1] for a, b in zip(ours, theirs, strict=True)])
    note = f"the whole of `pv.consistency`, with reading and cutting, takes {whole:.1f} s"
    work, result = "The distances of `pv.consistency`", f"correlation {likeness:.2f}"
    return [Row(work, seconds, "dtaidistance", peers, result, "", note)]


def voices(data: Path, folder: Path) -> list[Row]:
    """Each side enrols LibriSpeech's first chapters, and names 2 s of the second's sentences."""
    from resemblyzer import VoiceEncoder, preprocess_wav

    both, encoder = directions(pv.read_corpus("librispeech", data_dir=data), None), VoiceEncoder()
    (enrolled, questioned), (_, first) = both
    known = np.array(
        [
            encoder.embed_speaker([preprocess_wav(u.samples / FULL_SCALE) for u in own])
            for own in first
        ]
    )
    long = [[u for u in own if len(u.frames) >= 200][:5] for own in questioned]
    pieces = [as_audio(u.samples[: 2 * RATE], False) for own in long for u in own]
    truth = np.repeat(enrolled.speakers, list(map(len, long)))
    (ours, seconds), (theirs, peers) = _alternating(
        pieces,
        enrolled.compare,
        lambda audio: known @ encoder.embed_utterance(preprocess_wav(audio.samples / FULL_SCALE)),
    )
    named = [own.speaker[0] for own in ours], np.take(enrolled.speakers, np.argmax(theirs, axis=1))
    right, peer_right = (f"{np.sum(truth == own)} of {len(truth)} named rightly" for own in named)

    enrolled.save(folder / "voices.npz")
    np.save(folder / "known.npy", known)
    write_audio(folder / "piece.wav", pieces[0].samples, RATE)
    starts = (
        [*COMMAND, "compare", "voices.npz", "piece.wav"],
        [sys.executable, "-c", COLD_RESEMBLYZER],
    )
    cold, peer_cold = np.median(
        [[run(own, folder).cpu for own in starts] for _ in range(ROUNDS)], 0
    )
    work, count = f"Comparing 2 s with {len(known)} voices", len(pieces)
    return [
        Row(work, seconds / count, "Resemblyzer", peers / count, right, peer_right),
        Row("The same from a cold `phonovar compare`", cold, "Resemblyzer, cold", peer_cold, ""),
    ]


def _alternating(items: Sequence[Any], *sides: Callable[[Any], Any]) -> list[tuple[list, float]]:
    """Each side's results and median time. Taking turns evens out a machine whose speed drifts."""
    rounds = [
        [timed(lambda side=side: list(map(side, items))) for side in sides]  # type: ignore[misc]
        for _ in range(ROUNDS)
    ]
    return [(own[0][0], float(np.median([s for _, s in own]))) for own in zip(*rounds, strict=True)]
