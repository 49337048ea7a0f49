import functools
import http.server
import shutil
import threading

import pandas as pd
import pytest
from runs import Run

KEYS = ["bpc", "model", "replication", "duration"]


def test_fsdd_matches_an_independent_implementation(shared, tmp_path):
    corpus = {"manifest": str(shared / "reference/fsdd-spans.csv"), "spans": "vocalic"}
    run = Run(tmp_path, {"variance": {"corpus": corpus}})
    run("results/study/variance/cells.csv")
    reference = pd.read_csv(shared / "reference/fsdd-variance.csv")
    both = run.table("variance/cells.csv").merge(reference, on=["speaker", "word"])
    close = (both.repetition_percent_x - both.repetition_percent_y).abs() <= 0.1
    assert (close & (both.states_x == both.states_y)).sum() >= 23


def test_vcc2016_matches_htk_and_the_enhanced_system_halves_its_error(shared, tmp_path):
    run = Run(
        tmp_path, {"data_dir": str(shared / "corpora"), "identification": {"corpus": "vcc2016"}}
    )
    run("results/study/identification/scores.csv", "enhanced")
    reference = pd.read_csv(shared / "reference/vcc2016-htk-scores.csv", keep_default_na=False)
    both = run.table("identification/scores.csv").merge(reference, on=KEYS, suffixes=("", "_htk"))
    assert len(both) == len(reference)
    assert (both.segments == both.segments_htk).all()
    assert (both.coverage - both.coverage_htk).abs().max() < 1e-4

    means = both[both.duration == "ALL"].groupby(["bpc", "model"])[["score", "score_htk"]].mean()
    gap = means.score - means.score_htk
    assert gap.loc[:, ["V1", "V1f"]].abs().max() <= 0.005
    assert means.score.mean() >= 0.814 and gap.min() >= -0.04

    enhanced = run.table("identification/enhanced/scores.csv").query("duration == 'ALL'")
    by_class = enhanced.groupby("bpc")[["score", "reliability"]].mean()
    assert by_class.score.mean() >= 0.95
    assert (by_class.score >= means.score.groupby("bpc").max()).all()
    assert abs(by_class.reliability.mean()) <= 0.03


def test_the_timit_sample_runs_as_it_lies(shared, tmp_path):
    stem = str(shared / "corpora/timit-sample/{dialect}-{speaker}/{sentence}")
    corpus = {"audio": f"{stem}.wav", "labels": f"{stem}.phn", "phone_set": "timit"}
    study = {"corpus": corpus, "models": ["V1", "V32"], "classes": ["NA", "VO"]}
    run = Run(tmp_path, {"identification": study})
    run("results/study/identification/scores.csv", "results/study/claims.csv")
    scores = run.table("identification/scores.csv").query("duration == 'ALL'")
    assert set(scores.query("bpc == 'NA' and model == 'V32'").note) == {"too little training data"}
    assert scores.query("bpc == 'VO' and model == 'V1'").score.astype(float).min() > 1 / 8
    assert set(run.table("claims.csv").verdict) == {"inconclusive"}


def test_transcripts_are_aligned_and_a_correction_is_used(shared, tmp_path):
    pytest.importorskip("pocketsphinx")
    labels = shared / "corpora/vcc2016-labels"
    corpus = {
        "audio": "{speaker}/{sentence}.flac",
        "transcripts": str(labels / "transcripts.tsv"),
    }
    for path in (shared / "corpora/vcc2016/vcc2016_training").glob("SM?/10000[1-4].flac"):
        (tmp_path / path.parent.name).mkdir(exist_ok=True)
        shutil.copy(path, tmp_path / path.parent.name)
    run = Run(tmp_path, {"identification": {"corpus": corpus}})
    assert "guessed pronunciations" in (output := run("check")) and "paddocks P" in output
    assert run.jobs("check") == {"check/all"}
    grid = run.results / "identification/aligned/SM1/100001.TextGrid"
    grid.unlink()
    before = sorted(run.results.rglob("*"))
    run("check", "--dry-run")
    assert sorted(run.results.rglob("*")) == before
    run("check")
    assert run.jobs("check") == {"check/all"}
    grid.write_text(corrected := grid.read_text().replace('"AE"', '"QQ"', 1))
    assert 'unknown label "QQ"' in run("check")
    assert grid.read_text() == corrected
    grid.unlink()
    assert "QQ" not in run("check")


def test_a_missing_corpus_is_downloaded_once_and_again_if_it_goes(shared, tmp_path):
    shutil.make_archive(tmp_path / "served" / "fsdd", "zip", shared / "corpora", "fsdd")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        study = {"corpus": "fsdd", "speakers": ["theo"], "words": ["1"], "max_tokens": 4}
        run = Run(tmp_path, {"variance": study, "downloads": {"fsdd": [f"{address}/gone.zip"]}})
        target = "results/study/variance/cells.csv"
        assert "unpack into resources/fsdd" in run(target, fails=True)
        assert not list((tmp_path / "resources").rglob("*.wav"))
        run.config["downloads"]["fsdd"] = [f"{address}/fsdd.zip"]
        run(target)
        (tmp_path / "resources/fsdd/recordings/1_theo_0.wav").touch()
        assert "Nothing to be done" in run(target)

        shutil.rmtree(tmp_path / "resources")
        run.config["variance"]["max_tokens"] = 5
        run(target)
        server.shutdown()
    assert list(run.table("variance/cells.csv").tokens) == [5]


def test_a_dry_run_changes_nothing_though_the_corpus_has_gone(shared, tmp_path):
    (tmp_path / "resources").mkdir()
    (link := tmp_path / "resources/fsdd").symlink_to(shared / "corpora/fsdd")
    run = Run(tmp_path, {"variance": {"corpus": "fsdd", "speakers": ["theo"], "words": ["1"]}})
    run("check")
    link.unlink()
    before = set(run.results.rglob("*"))
    run("check", "--dry-run")
    assert set(run.results.rglob("*")) == before
