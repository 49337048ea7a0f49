"""Corpora of any size. Each function returns the config that reads its corpus."""

import csv
import itertools
import os
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from phonovar import enrol, read_corpus
from phonovar.corpus.demo.design import RATE, WORDS
from phonovar.corpus.demo.speaker import Speaker, Speech
from phonovar.corpus.recordings import Recording
from phonovar.formats.audio import to_pcm, write_audio
from phonovar.formats.labels import write_labels
from phonovar.formats.textgrid import Interval

STUDIO_RATE = 48_000
SENTENCES_PER_SPEAKER = 300
SECONDS_PER_WORD = 10
# One of each kind of arithmetic: full covariance, a large mixture, and several states.
MODELS = ["V1f", "V8", "L3s222"]

Config = dict[str, Any]


def words(folder: Path, speakers: int, count: int, takes: int, joined: bool = False) -> Config:
    """A file for each take or, `joined`, one for each cell."""
    for speaker, n in product(_speakers(speakers), range(count)):
        recording = Recording("", speaker.name, list(WORDS)[n % len(WORDS)])
        said = [speaker.word(recording, n * takes + take)[0] for take in range(takes)]
        if joined:
            pause = np.random.default_rng(n).normal(0, 6, RATE // 2)
            said = [np.concatenate([part for take in said for part in (take, pause)])]
        for take, samples in enumerate(said):
            write_audio(folder / "words" / speaker.name / f"w{n}_{take}.wav", samples, RATE)
    corpus = {"audio": f"{folder}/words/{{speaker}}/{{word}}_{{take}}.wav"}
    return {"variance": {"corpus": corpus | ({"split": "pauses"} if joined else {})}}


def sentences(folder: Path, speakers: int, count: int) -> Config:
    for speaker, n in product(_speakers(speakers), range(count)):
        samples, labels = speaker.sentence(Recording("", speaker.name, str(n)))
        write_audio(path := folder / "sentences" / speaker.name / f"{n}.wav", samples, RATE)
        write_labels(path.with_suffix(".lab"), labels)
    stem = f"{folder}/sentences/{{speaker}}/{{sentence}}"
    corpus = {"audio": f"{stem}.wav", "labels": f"{stem}.lab"}
    return {"identification": {"corpus": corpus, "models": MODELS, "sentences_per_set": "all"}}


def questioned(folder: Path, files: int) -> Config:
    """Recordings without labels, and 14 saved voices."""
    known = read_corpus(**sentences(folder, 14, 10)["identification"]["corpus"])
    enrol(known).save(folder / "voices.npz")
    for n, speaker in zip(range(files), cycle(_speakers(20))):
        samples = speaker.sentence(Recording("", speaker.name, f"q{n}"))[0]
        write_audio(folder / "questioned" / f"{n}.wav", samples, RATE)
    unknown = {"audio": f"{folder}/questioned/{{name}}.wav"}
    return {"identification": {"voices": f"{folder}/voices.npz", "unknown": unknown}}


def unlabelled(folder: Path, data: Path, count: int, transcripts: bool) -> Config:
    """The first so many sentences of each of LibriSpeech's readers."""
    with (manifest := folder / "readers.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["audio", "speaker", "sentence", "set", "transcript"][: 4 + transcripts])
        for own in read_corpus("librispeech", data_dir=data).speakers.values():
            for n, path in enumerate(Path(recording.audio) for recording in own[:count]):
                lines = next(path.parent.glob("*.trans.txt")).read_text().splitlines()
                text = dict(line.split(" ", 1) for line in lines)[path.stem]
                row = [path, own[0].speaker, path.stem, 1 + n % 2, text]
                writer.writerow(row[: 4 + transcripts])
    return {"identification": {"corpus": {"manifest": str(manifest)}, "models": MODELS[:1]}}


def _speakers(count: int) -> list[Speaker]:
    """Other voices than the demo's, on which speed was tuned."""
    return [Speaker(f"s{n}", seed=1) for n in range(count)]


def many_files(folder: Path, files: int) -> Config:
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


def long_recordings(folder: Path, seconds: float) -> Config:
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
        "identification": {"corpus": {"manifest": "phones.csv"}, "models": MODELS},
    }


def _words(speaker: Speaker) -> Iterator[Speech]:
    for take, word in enumerate(cycle(WORDS)):
        samples, _ = speaker.word(Recording("", speaker.name, word), take)
        padded = np.pad(samples, (0, SECONDS_PER_WORD * RATE - len(samples)))
        yield padded, [Interval(0, len(samples) / RATE, word)]


def _sentences(speaker: Speaker, number: int) -> Iterator[Speech]:
    for i in itertools.count():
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
