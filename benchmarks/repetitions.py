"""Real takes under changes that a measure of consistency should, or should not, notice."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
import soxr
from scipy.ndimage import uniform_filter1d
from scipy.signal import butter, lfilter

Change = Callable[[np.ndarray, int, np.random.Generator], np.ndarray]


def _noise(samples: np.ndarray, rate: int, random: np.random.Generator) -> np.ndarray:
    """White, 30 dB below the loudest 20 ms."""
    peak = uniform_filter1d(samples**2, rate // 50).max()
    return samples + np.sqrt(peak / 1000) * random.standard_normal(len(samples))


def _microphone(samples: np.ndarray, rate: int, random: np.random.Generator) -> np.ndarray:
    """Little below 250 Hz, a bright top, and up to 6 dB of loss."""
    zeros, poles = butter(2, 250 / (rate / 2), "highpass")
    return lfilter(np.convolve(zeros, [1, -0.6]), poles, samples) / 2 ** random.random()


def _shaky(samples: np.ndarray, rate: int, random: np.random.Generator) -> np.ndarray:
    """Formants, pitch and tempo, all moved by a factor with a standard deviation of 6%."""
    return soxr.resample(samples, rate, rate * random.lognormal(0, 0.06))


CHANGES: dict[str, Change] = {"noise": _noise, "microphone": _microphone, "shaky": _shaky}
SUBSETS = {
    "all": slice(None),
    "odd": slice(0, None, 2),
    "even": slice(1, None, 2),
    "five": slice(1, None, 4),
    "early": slice(10),
    "late": slice(10, None),
}


def write_conditions(recordings: pd.DataFrame, folder: Path) -> Path:
    """A manifest with a speaker for each subset of the takes, and each change to the odd ones."""
    random, rows = np.random.default_rng(0), []
    for (speaker, word), cell in recordings.groupby(["speaker", "word"]):
        paths = [str(Path(path).resolve()) for path in cell.audio]
        rows += [
            (p, f"{speaker}~{name}", word) for name, own in SUBSETS.items() for p in paths[own]
        ]
        for path in paths[SUBSETS["odd"]]:
            samples, rate = soundfile.read(path)
            for name, change in CHANGES.items():
                changed, target = change(samples, rate, random), folder / f"{len(rows)}.wav"
                soundfile.write(target, changed / max(np.abs(changed).max(), 1), rate)
                rows.append((str(target), f"{speaker}~{name}", word))
    manifest = folder / "conditions.csv"
    pd.DataFrame(rows, columns=["audio", "speaker", "word"]).to_csv(manifest, index=False)
    return manifest


def by_condition(cells: pd.DataFrame) -> pd.DataFrame:
    """With the condition taken out of the speaker's name, as `session`."""
    names = cells.speaker.str.rpartition("~")
    return cells.assign(speaker=names[0], session=names[2])


def trust(cells: pd.DataFrame, measure: str) -> list[float]:
    """Retest correlation; then the shift with five takes, the RMS change with noise and with the
    microphone, and the rise when shaky, in standard deviations between cells of one word."""
    values = cells.pivot(index=["word", "speaker"], columns="session", values=measure)
    logs = np.log(values.astype(float).where(values > 0).dropna())
    halves = logs[["odd", "even"]]
    halves = halves.sub(halves.mean(axis=1).groupby("word").transform("mean"), axis=0)
    total, error = (halves.odd + halves.even).var(), ((halves.odd - halves.even) ** 2).mean()
    changes, unit = logs.sub(logs.odd, axis=0), halves.to_numpy().std()
    return [
        (total - error) / (total + error),
        (logs.five - logs["all"]).mean() / unit,
        *np.sqrt((changes[["noise", "microphone"]] ** 2).mean()) / unit,
        changes.shaky.mean() / unit,
    ]


def write_joined(recordings: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """Each cell's takes in one file, one of them swapped for another word; and where each lies."""
    random, rows = np.random.default_rng(0), []
    for (speaker, word), cell in recordings.groupby(["speaker", "word"]):
        others = recordings[(recordings.speaker == speaker) & (recordings.word != word)]
        paths, wrong = list(cell.audio), random.integers(len(cell))
        paths[wrong] = random.choice(others.audio)
        takes, rates = zip(*map(soundfile.read, paths), strict=True)
        soundfile.write(folder / f"{speaker}~{word}.wav", np.concatenate(takes), rates[0])
        ends = np.cumsum([len(take) for take in takes]) / rates[0]
        rows += [(speaker, word, end, i == wrong) for i, end in enumerate(ends)]
    return pd.DataFrame(rows, columns=["speaker", "word", "until", "wrong"])
