"""Large corpora for the scaling cases. Each function returns the config that reads its corpus."""

import os
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from phonovar.corpus.demo.design import RATE, WORDS
from phonovar.corpus.demo.speaker import Speaker, Speech
from phonovar.corpus.recordings import Recording
from phonovar.formats.audio import to_pcm, write_audio
from phonovar.formats.labels import write_labels
from phonovar.formats.textgrid import Interval

STUDIO_RATE = 48_000
SENTENCES_PER_SPEAKER = 300
SECONDS_PER_WORD = 10


def many_files(folder: Path, files: int) -> dict[str, Any]:
    """So many recordings, each with labels. A dry run decodes none, so links will do."""
    samples, labels = Speaker("one").sentence(Recording("", "one", "1"))
    for i in range(files):
        speaker, sentence = divmod(i, SENTENCES_PER_SPEAKER)
        first = folder / "corpus" / f"s{speaker}" / "0"
        if not sentence:
            write_audio(first.with_suffix(".wav"), samples, RATE)
            write_labels(first.with_suffix(".lab"), labels)
        for suffix in (".wav", ".lab") if sentence else ():
            os.link(first.with_suffix(suffix), first.with_name(f"{sentence}{suffix}"))
    stem = "corpus/{speaker}/{sentence}"
    return {"identification": {"corpus": {"audio": f"{stem}.wav", "labels": f"{stem}.lab"}}}


def long_recordings(folder: Path, seconds: float) -> dict[str, Any]:
    """A long recording for each study: one of marked words, and one of labelled phones."""
    _record(folder / "words" / "a_1", _words(Speaker("a")), seconds)
    rows = ["audio,speaker,sentence,labels,set"]
    # Identification needs a rival and something to test, but those can be short.
    for name, number, length in ("a", 1, seconds), ("a", 2, 30), ("b", 1, 30), ("b", 2, 30):
        stem = f"phones/{name}{number}"
        _record(folder / stem, _sentences(Speaker(name), number), length)
        rows.append(f"{stem}.wav,{name},{number},{stem}.lab,{number}")
    (folder / "phones.csv").write_text("\n".join(rows) + "\n")
    stem = "words/{speaker}_{session}"
    return {
        "variance": {"corpus": {"audio": f"{stem}.wav", "labels": f"{stem}.lab", "spans": "word"}},
        "identification": {"corpus": {"manifest": "phones.csv"}},
    }


def _words(speaker: Speaker) -> Iterator[Speech]:
    for take, word in enumerate(cycle(WORDS)):
        samples, _ = speaker.word(Recording("", speaker.name, word), take)
        padded = np.pad(samples, (0, SECONDS_PER_WORD * RATE - len(samples)))
        yield padded, [Interval(0, len(samples) / RATE, word)]


def _sentences(speaker: Speaker, number: int) -> Iterator[Speech]:
    for i in count():
        yield speaker.sentence(Recording("", speaker.name, f"{number}-{i}"))


def _record(stem: Path, pieces: Iterator[Speech], seconds: float) -> None:
    """Piece by piece, because on Linux a child inherits the peak memory of its parent."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    labels: list[Interval] = []
    with soundfile.SoundFile(stem.with_suffix(".wav"), "w", STUDIO_RATE, 1, "PCM_16") as file:
        while (now := file.frames / STUDIO_RATE) < seconds:
            samples, own = next(pieces)
            file.write(to_pcm(soxr.resample(samples, RATE, STUDIO_RATE)))
            labels += [Interval(now + start, now + end, label) for start, end, label in own]
    write_labels(stem.with_suffix(".lab"), labels)
