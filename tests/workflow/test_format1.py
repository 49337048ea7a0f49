"""A study as release 1.0.0 stored it. format1/ holds its text files, as that release wrote them."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from runs import Run

STORED = Path(__file__).with_name("format1")


def write_audio(folder):
    """Whole numbers, so that their digests are the same on every machine."""
    names = [f"{speaker}/{speaker}-7-000{n}" for speaker in ("260", "Ann") for n in range(4)]
    for seed, name in enumerate(names):
        path = folder / "audio" / f"{name}.wav"
        path.parent.mkdir(parents=True, exist_ok=True)
        samples = np.random.default_rng(seed).integers(-9000, 9000, 16_000).astype(np.int16)
        soundfile.write(path, samples, 16_000)


def test_its_config_tokens_and_corrections_open_whole(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    write_audio(tmp_path)
    run = Run(tmp_path, None)
    aligned = run.results / "identification/aligned"
    corrections = sorted(path.read_bytes() for path in aligned.rglob("*.TextGrid"))
    run("results/study/variance/cells.csv", "results/study/identification/scores.csv")

    edited = pd.read_csv(tmp_path / "tokens.csv").query("left_out.isna()")
    frames = (100 * (edited.end - edited.start) - 1).round().groupby(edited.speaker).sum()
    assert list(run.table("variance/cells.csv").frames) == list(frames)
    scores = run.table("identification/scores.csv").query("duration == 'ALL' and bpc == 'NA'")
    assert list(scores.segments) == [2, 2]  # a nasal is what each correction added
    assert (aligned / "Ann/Ann-7-0003.TextGrid").exists()
    assert sorted(path.read_bytes() for path in aligned.rglob("*.TextGrid")) == corrections
    assert "Nothing to be done" in run("results/study/identification/scores.csv")
