"""Enrolling, comparing and voices.npz, on synthetic voices."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from runs import ROOT, SENTENCES, Run, write_sentences

import phonovar as pv
from phonovar.formats.audio import write_audio
from phonovar.pipeline import compare

NAMES = ["cy", "dee"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voices")
    write_sentences(folder, NAMES, count=6)
    write_sentences(folder / "new", NAMES, count=7)
    pv.enrol(corpus(folder)).save(folder / "voices.npz")
    return folder


@pytest.fixture
def voices(folder):
    return pv.load_voices(folder / "voices.npz")


def corpus(folder):
    return pv.read_corpus(**{key: folder / pattern for key, pattern in SENTENCES.items()})


def questioned(folder, name):
    path = folder / "new/sentences" / name / "007.wav"
    return pv.read_audio(path), path.with_suffix(".lab")


@pytest.mark.parametrize(("rate", "band"), [(16000, "full band"), (8000, "telephone band")])
@pytest.mark.parametrize("name", NAMES)
def test_the_speaker_comes_first_at_any_rate(folder, voices, name, rate, band):
    audio, labels = questioned(folder, name)
    ranking = voices.compare(audio.resampled(rate), labels)
    assert ranking.speaker[0] == name and ranking.condition[0].startswith(band)
    assert ranking.log10_lr[0] > 0 > ranking.log10_lr[1]
    assert ranking.posterior.sum() + ranking.stranger[0] == pytest.approx(1, abs=1e-5)


def test_no_questioned_audio_changes_a_model_or_another_result(folder, voices, tmp_path):
    first = voices.compare(*questioned(folder, "cy"))
    noise = pv.Audio(np.random.default_rng(0).normal(0, 0.1, 8000), 8000)
    for other in (questioned(folder, "dee"), [noise], [questioned(folder, "dee")[0]]):
        voices.compare(*other)
    pd.testing.assert_frame_equal(voices.compare(*questioned(folder, "cy")), first)
    voices.save(tmp_path / "after.npz")
    before, after = np.load(folder / "voices.npz"), np.load(tmp_path / "after.npz")
    assert all(np.array_equal(before[name], after[name]) for name in {*before, *after})


def test_silence_is_no_evidence_and_enrolled_audio_is_pointed_out(folder, voices):
    ranking = voices.compare(pv.Audio(np.zeros(16000), 16000))
    assert ranking.log10_lr.tolist() == [0, 0] and ranking["rank"].isna().all()
    assert "silence" in ranking.note[0] and ranking.stranger[0] == 0.5
    path = folder / "sentences/cy/001.wav"
    assert "same audio" in voices.compare(pv.read_audio(path), path.with_suffix(".lab")).note[0]


def test_any_function_is_an_embedding_and_a_useless_one_counts_for_nothing(folder, tmp_path):
    def constant(audio):
        return np.ones(3)

    def spectrum(audio):
        return (
            np.abs(
                np.fft.rfft(audio.samples[: len(audio.samples) // 64 * 64].reshape(-1, 64))
            ).mean(0)
            ** 0.3
        )

    pv.enrol(corpus(folder), embedding=spectrum).save(path := tmp_path / "own.npz")
    assert pv.load_voices(path, spectrum).compare(*questioned(folder, "dee")).speaker[0] == "dee"
    with pytest.raises(pv.InputError, match="give that function"):
        pv.load_voices(path)
    with pytest.raises(pv.InputError, match="not the function"):
        pv.load_voices(path, constant).compare(*questioned(folder, "dee"))
    assert pv.enrol(corpus(folder), embedding=constant).embedded[0].directions.max() < 0.05


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "a later release"),
        ({"weights": "other"}, "enrol them again"),
        ({"vectors0": np.zeros((1, 192))}, "damaged"),
        ({"mixtures3": None}, "damaged"),
        ({"seconds": np.full(2, np.nan)}, "damaged"),
        ({"speakers": np.array(["a", "b"], object)}, "damaged"),  # a pickle
    ],
)
def test_a_changed_file_is_refused(folder, tmp_path, change, message):
    stored = dict(np.load(folder / "voices.npz")) | change
    np.savez(tmp_path / "bad.npz", **{k: v for k, v in stored.items() if v is not None})
    with pytest.raises(pv.InputError, match=rf"bad\.npz.*{message}"):
        pv.load_voices(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-99], lambda b: b[:9999] + b"?" * 9 + b[10008:]]
)
def test_a_damaged_file_is_refused(folder, tmp_path, damage):
    (tmp_path / "bad.npz").write_bytes(damage((folder / "voices.npz").read_bytes()))
    with pytest.raises(pv.InputError, match=r"bad\.npz.*damaged"):
        pv.load_voices(tmp_path / "bad.npz")


def test_the_command_prints_the_librarys_table_and_imports_no_pandas(folder, voices, capsys):
    arguments = [str(folder / "voices.npz"), str(folder / "new/sentences/dee/007.wav")]
    expected = voices.compare(pv.read_audio(arguments[1]), name="007")
    compare.main([*arguments, "--csv"])
    assert capsys.readouterr().out == expected.to_csv(index=False)
    command = [sys.executable, "-X", "importtime", "-c", "from phonovar.cli import main; main()"]
    done = subprocess.run(
        [*command, "compare", *arguments], capture_output=True, text=True, cwd=ROOT
    )
    assert "forensic" in done.stdout and " pandas" not in done.stderr


def test_saved_voices_need_no_corpus_in_the_workflow(folder, voices, tmp_path):
    audio = questioned(folder, "dee")[0].resampled(8000)
    write_audio(tmp_path / "q/call.wav", audio.samples, 8000)
    write_audio(tmp_path / "q/hush.wav", np.zeros(16000), 16000)
    study = {"voices": str(folder / "voices.npz"), "unknown": {"audio": "q/{name}.wav"}}
    run = Run(tmp_path, {"identification": study})
    run()
    ranking = run.table("unknown/ranking.csv")
    expected = voices.compare(pv.read_audio(tmp_path / "q/call.wav")).log10_lr.tolist()
    assert ranking.recording.tolist() == ["call", "call", "hush", "hush"]
    assert ranking.log10_lr.tolist() == pytest.approx([*expected, 0, 0], abs=1e-3)
    assert set(run.table("unknown/phones.csv").recording) == {"call"}
