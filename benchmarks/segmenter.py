"""How well and how fast the segmenter works: `python -m benchmarks.segmenter DATA`.

DATA is the folder of real speech that the tests use. Nothing in it was trained on.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import butter, sosfilt

from benchmarks.measure import timed
from phonovar.corpus.phones import PhoneSet
from phonovar.features.frames import Framing
from phonovar.features.mel import WINDOW_SECONDS, mel_cepstra
from phonovar.formats.audio import read_audio
from phonovar.formats.labels import read_labels
from phonovar.formats.textgrid import Interval
from phonovar.models.hmm import score
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segmentation.classes import NoSpeech, find_classes
from phonovar.segments import CLASSES, REPLICATIONS, Segments

RATE, PIECE_FRAMES, PER_SET = 16_000, 25, 50
FRAME = RATE // 100
# The stored labels are version 1.0.0's, whose boundaries are this much before the aligner's today.
DELAY = 0.0078
TELEPHONE = butter(4, [300, 3400], "bandpass", fs=RATE, output="sos")

Labelled = tuple[np.ndarray, list[Interval]]
Condition = Callable[[np.ndarray], tuple[np.ndarray, int]]


def noisy(snr: float) -> Condition:
    rng = np.random.default_rng(0)
    return lambda x: (x + rng.normal(0, x.std() * 10 ** (-snr / 20), len(x)), RATE)


CONDITIONS: dict[str, Condition] = {
    "clean": lambda x: (x, RATE),
    "8 kHz": lambda x: (soxr.resample(x, RATE, 8000), 8000),
    "telephone": lambda x: (soxr.resample(sosfilt(TELEPHONE, x), RATE, 8000), 8000),
    "noise 15 dB": noisy(15),
    "noise 5 dB": noisy(5),
}


def labelled(audio: Path, labels: Path, phone_set: str = "arpabet", delay: float = 0) -> Labelled:
    sound, phones = read_audio(audio, RATE), PhoneSet(phone_set)
    merged = phones.merge(read_labels(labels, sound.seconds, sound.source_rate))
    classes = [Interval(a + delay, b + delay, phones.classify(label)[0]) for a, b, label in merged]
    return sound.samples, classes


def found(samples: np.ndarray, rate: int) -> list[Interval]:
    try:
        return find_classes(samples, rate)
    except NoSpeech:
        return []


def painted(intervals: list[Interval], frames: int) -> np.ndarray:
    """The class at the middle of each 10 ms, or an empty string."""
    classes = np.full(frames, "", "U2")
    for start, end, label in intervals:
        classes[round(100 * start) : round(100 * end)] = label if label in CLASSES else ""
    return classes


def agreement(sentences: list[Labelled], condition: Condition, pieces: bool = False) -> float:
    """The share of the labels' speech frames that get their class. A refusal counts as wrong."""
    hits = []
    for samples, labels in sentences:
        truth = painted(labels, len(samples) // FRAME)
        size = PIECE_FRAMES if pieces else len(truth)
        for start in range(0, len(truth) - size + 1, 4 * size):
            own, cut = truth[start : start + size], samples[start * FRAME : (start + size) * FRAME]
            hits.append((painted(found(*condition(cut)), size) == own)[own != ""])
    return float(np.concatenate(hits).mean())


def v1f_scores(speakers: list[list[Labelled]]) -> Iterator[float]:
    """The second paper's score for each class, over both replications."""
    framing, runs = Framing.at(RATE, WINDOW_SECONDS), dict[tuple[str, int, int], list]()
    for speaker, sentences in enumerate(speakers):
        for n, (samples, labels) in enumerate(sentences):
            frames = mel_cepstra(samples, RATE)
            for start, end, bpc in labels:
                if len(run := frames[slice(*framing.first_centred(np.array([start, end])))]):
                    runs.setdefault((bpc, n // PER_SET + 1, speaker), []).append(run)
    everyone = range(len(speakers))
    for bpc in CLASSES:
        right = []
        for training, test in REPLICATIONS.values():
            sets = [Segments.of(runs[bpc, training, k]) for k in everyone]
            models = [model for model in train(ModelType.parse("V1f"), sets) if model]
            for k in everyone:
                right.append(np.mean(score(models, Segments.of(runs[bpc, test, k])).argmax(1) == k))
        yield float(np.mean(right))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--music", type=Path, help="a folder of music, all of which should be refused"
    )
    arguments = parser.parse_args()
    data = arguments.data / "corpora"
    vcc = [
        [
            labelled(next(data.glob(f"vcc2016/*/{speaker.name}/{path.stem}.*")), path)
            for path in sorted(speaker.glob("*.lab"))[: 4 * PER_SET]
        ]
        for speaker in sorted(data.glob("vcc2016-labels/*/"))
    ]
    libri = sorted(data.glob("librispeech/*/*/*/*.flac"))[::3]
    timit = sorted(data.glob("timit-sample/*/*.wav"))
    corpora = {
        "LibriSpeech": [labelled(path, path.with_suffix(".lab"), delay=DELAY) for path in libri],
        "LibriSpeech, labels as stored": [labelled(p, p.with_suffix(".lab")) for p in libri],
        "VCC2016": [
            (samples, [Interval(a + DELAY, b + DELAY, bpc) for a, b, bpc in labels])
            for own in vcc
            for samples, labels in own[::5]
        ],
        "TIMIT": [labelled(path, path.with_suffix(".phn"), "timit") for path in timit],
    }
    print("Speech frames with the labels' class", *CONDITIONS, "250 ms", sep=" | ")
    for name, sentences in corpora.items():
        shares = [agreement(sentences, condition) for condition in CONDITIONS.values()]
        shares.append(agreement(sentences, CONDITIONS["clean"], pieces=True))
        print(name, *(f"{share:.1%}" for share in shares), sep=" | ", flush=True)

    print("\nV1f on VCC2016", *CLASSES, sep=" | ")
    alone = [[(samples, found(samples, RATE)) for samples, _ in own] for own in vcc]
    for name, speakers in (("labels", vcc), ("audio alone", alone)):
        print(name, *(f"{value:.3f}" for value in v1f_scores(speakers)), sep=" | ", flush=True)

    print()
    folders = {"words": data / "words", "fsdd": data / "fsdd", "music": arguments.music}
    for name, folder in folders.items():
        paths = sorted(folder.rglob("*.*")) if folder else []
        if sounds := [p for p in paths if p.suffix in (".wav", ".flac", ".ogg", ".mp3")]:
            clips = (read_audio(path, channel=1) for path in sounds)
            refused = sum(not found(clip.samples, clip.rate) for clip in clips)
            print(f"{name}: {refused} of {len(sounds)} refused")

    hour = np.resize(np.concatenate([x for x, _ in corpora["LibriSpeech"]]), 3600 * RATE)
    print(f"An hour at 16 kHz: {3600 / timed(lambda: found(hour, RATE))[1]:.0f} times real time")


if __name__ == "__main__":
    main()
