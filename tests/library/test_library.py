"""The public names, as a notebook uses them."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile
from runs import ROOT, SENTENCES, WORDS, Run, write_sentences

import phonovar as pv
from phonovar import progress
from phonovar.features.front_ends import MFCC
from phonovar.identification.proposal import Proposal
from phonovar.identification.speech import speech_of_set
from phonovar.identification.study import Study
from phonovar.identification.voices.system import EnhancedSystem
from phonovar.settings import defaults

MODELS = ["V1", "V2", "L2s11"]


def test_the_library_gives_the_workflows_tables(folder, words, sentences):
    study = {"models": MODELS, "classes": ["FR", "VO"]}
    run = Run(
        folder, {"variance": {"corpus": WORDS}, "identification": {"corpus": SENTENCES} | study}
    )
    run("proposal", "results/study/variance/cells.csv", "results/study/identification/scores.csv")
    pd.testing.assert_frame_equal(
        pv.separate_variance(words), run.table("variance/cells.csv"), check_dtype=False
    )
    scores = pv.identify(sentences, **study | {"models": [*MODELS, "proposal"]})
    proposal = run.table("identification/proposal/scores.csv").query("model == 'proposal'")
    tables = pd.concat([run.table("identification/scores.csv"), proposal])
    both = scores.merge(tables, on=["bpc", "model", "replication", "duration"])
    assert len(both) == len(scores) == 64 and list(both.score_x) == list(both.score_y)
    whole = scores.query("duration == 'ALL'")
    assert ((whole.low <= whole.score) & (whole.score <= whole.high)).all()


def test_a_corpus_is_one_table_however_it_is_described(words, tmp_path):
    table = words.recordings
    assert list(table) == ["audio", "speaker", "word", "session", "take"] and len(table) == 32
    table.assign(audio=table.audio.map(lambda p: Path(p).resolve())).to_csv(tmp_path / "m.csv")
    again = pv.read_corpus(manifest=tmp_path / "m.csv").recordings
    assert again.drop(columns="audio").equals(table.drop(columns="audio"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w, s: pv.read_corpus(), "give either"),
        (lambda w, s: pv.read_corpus(audio="words/{speaker}/{word}_{n}.wav"), "in two ways"),
        (lambda w, s: pv.read_corpus(**SENTENCES, phoneset="ipa"), "did you mean phone_set"),
        (lambda w, s: pv.separate_variance(w, alpha=5), "variance.alpha"),
        (lambda w, s: pv.separate_variance(w, first_segmentation="Distance"), "'distance'"),
        (lambda w, s: pv.separate_variance(s), "was read as sentences"),
        (lambda w, s: pv.separate_variance("words/"), "expected a corpus"),
        (lambda w, s: pv.identify(s, models="V1"), "models is a list"),
        (lambda w, s: pv.identify(s, models=["L3s33"]), "3 digits"),
        (lambda w, s: pv.identify(s, models=[object()]), "needs name, front_end"),
        (lambda w, s: pv.identify(s, classes={"hiss": ["S", "SS"]}), "has the phone SS"),
    ],
)
def test_a_wrong_argument_is_named(words, sentences, call, message):
    with pytest.raises(pv.InputError, match=message):
        call(words, sentences)


def test_the_example_of_release_1_still_runs_and_refuses_a_misspelt_method():
    from phonovar.features.lpc import lpc_cepstra
    from phonovar.formats.audio import read_audio
    from phonovar.segments import Segments
    from phonovar.variance.growth import grow
    from phonovar.variance.separation import repetition_percent

    paths = sorted(Path("words/ann").glob("we_*.wav"))
    tokens = Segments.of([lpc_cepstra(read_audio(path, 10000).samples, 10000) for path in paths])
    growth = grow(tokens, alpha=0.01)
    assert growth.count > 2 and 0 < repetition_percent(tokens.frames, growth.states) < 100
    with pytest.raises(pv.InputError, match="distance or uniform, not 'Distance'"):
        grow(tokens, method="Distance")


def test_max_tokens_counts_usable_tokens(tmp_path):
    shutil.copytree("words", tmp_path / "words")
    for name in ("we_1_1", "we_1_3"):
        soundfile.write(tmp_path / f"words/ann/{name}.wav", np.zeros(9000), 20_000)
    corpus = pv.read_corpus(audio=str(tmp_path / WORDS["audio"]))
    with pytest.warns(UserWarning, match="tokens past max_tokens"):
        assert set(pv.separate_variance(corpus, max_tokens=5, states=2).tokens) == {5}


def test_users_own_classes(sentences):
    classes = {"sibilants": ["S", "Z", "SH"], "other/noise": ["FR", "PL"]}
    own, usual = (
        pv.identify(sentences, models=["V1"], classes=c).query("duration == 'ALL'")
        for c in (classes, ["FR", "PL"])
    )
    tested = [p for p in Path("sentences").glob("*/*.lab") if (int(p.stem) - 1) // 5 % 2]
    hisses = sum(p.read_text().split().count(phone) for p in tested for phone in ("S", "Z", "SH"))
    assert own.groupby("bpc").segments.sum()["sibilants"] == hisses
    assert own.segments.sum() == usual.segments.sum()


def test_a_speaker_with_two_sentences_costs_the_others_no_score(tmp_path):
    write_sentences(tmp_path, count=40)
    write_sentences(tmp_path, ["cy"], count=2)
    corpus = pv.read_corpus(**{key: str(tmp_path / path) for key, path in SENTENCES.items()})
    with pytest.warns(UserWarning, match="speaker cy is not in sets 1 and 2"):
        scores = pv.identify(corpus, models=["V1f"], classes=["NA"]).query("duration == 'ALL'")
    assert list(scores.chance) == [0.5, 0.5] and scores.score.min() > 0.5


@pytest.mark.parametrize(
    "system", [pv.HmmSystem("L2s21"), Proposal([pv.HmmSystem(name) for name in MODELS])]
)
def test_a_saved_system_scores_as_before(sentences, system, tmp_path):
    classes = Study.of(sentences, defaults()["identification"]).speech(MFCC)
    fitted, tests = system.fit(speech_of_set(classes, 1)), speech_of_set(classes, 2)
    fitted.save(tmp_path / "saved.npz")
    scores = system.load(tmp_path / "saved.npz").score(tests)
    assert np.isfinite(scores).any() and np.array_equal(scores, fitted.score(tests), equal_nan=True)


def test_importing_it_loads_nothing_heavy():
    probe = "import sys, phonovar; sys.exit(len({'pandas', 'scipy', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", probe], cwd=ROOT).returncode == 0


def test_imports_go_one_way():
    linter = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([linter, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_job_shows_long_work_on_the_stream_that_it_names(monkeypatch):
    monkeypatch.setattr(progress, "_style", {"leave": False})
    progress.show_on(stream := io.StringIO())
    assert list(progress.progress(range(3), "Quick")) == [0, 1, 2] and not stream.getvalue()
    progress._style["delay"] = 0
    list(progress.progress(range(3), "Slow"))
    assert "Slow" in stream.getvalue()


def test_the_enhanced_system_refuses_a_file_of_other_features(tmp_path):
    np.savez(tmp_path / "old.npz", version=1, speakers=["ann"])
    with pytest.raises(pv.InputError, match="fit it again"):
        EnhancedSystem().load(tmp_path / "old.npz")
