"""Runs that are killed, that run out of disk, or that meet a user's mistake."""

import os
import resource
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
import soundfile
from runs import SENTENCES, WORDS, Run, copy_workflow, write_sentences, write_words


@pytest.fixture
def words(tmp_path):
    write_words(tmp_path)
    return Run(tmp_path, {"variance": {"corpus": WORDS}, "figures": {"dpi": 50}})


def test_a_killed_run_resumes_to_the_same_tables(words):
    process = subprocess.Popen(
        words.command("variance"),
        cwd=words.folder,
        start_new_session=True,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None and not any(words.results.glob("logs/grow/*")):
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert not (words.results / "variance/cells.csv").exists()

    words("--unlock")
    words("variance")
    resumed = words.tables()
    shutil.rmtree(words.results)
    words("variance")
    assert words.tables() == resumed


def test_a_failed_write_is_an_error_and_leaves_no_output(words):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    target = "results/study/work/variance/features/ann.npz"
    options = {"cwd": words.folder, "capture_output": True, "text": True}
    done = subprocess.run(words.command(target), preexec_fn=small_disk, **options)
    assert done.returncode and "File too large" in done.stderr
    assert not list((words.folder / target).parent.glob("*"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"varience": {}}, "did you mean variance?"),
        ({"identification": {"models": ["L3s33"]}}, "3 states need 3 digits"),
        ({"identification": {"corpus": SENTENCES}}, "only one speaker, ann"),
        ({"variance": {"corpus": WORDS}}, "no file matches"),
    ],
)
def test_a_mistake_is_named_before_any_job_starts(tmp_path, changes, message):
    write_sentences(tmp_path, ["ann"], count=4)
    output = Run(tmp_path, changes)(fails=True)
    assert message in output and len(output.splitlines()) < 6
    assert not (tmp_path / "results").exists()


def test_the_check_lists_every_problem_and_the_full_run_stops_on_them(words):
    write_sentences(words.folder)
    words.config["identification"] = {"corpus": SENTENCES, "models": ["V1"], "classes": ["VO"]}
    (words.folder / "words/ann/we_1_1.wav").write_bytes(b"")
    (words.folder / "sentences/ann/002.lab").write_text("3.4 3.5 AA\n")
    (words.folder / "sentences/ann/003.lab").unlink()
    narrow = words.folder / "sentences/bob/001.wav"
    wide = narrow.read_bytes()
    soundfile.write(narrow, np.zeros(16000), 8000)

    output = words("check", fails=True)
    for expected in ("we_1_1.wav: the file is empty", "3.5 s", "001.wav: its rate", "ann/003.wav"):
        assert expected in output
    assert (words.results / "variance/spans.png").exists()
    assert "001.wav: its rate" in words("identification", fails=True)
    assert not (words.results / "logs/train").exists()

    narrow.write_bytes(wide)
    words.config["variance"]["exclude"] = ["ann/we_1_1.wav"]
    words.config["identification"]["exclude"] = ["ann/002"]
    assert "No problems found" in words("check")


def test_an_edited_result_is_kept_and_a_check_leaves_nothing_stale(words):
    words("variance")
    tokens = words.results / "variance/tokens.csv"
    tokens.write_text(edited := tokens.read_text().replace("we", "my word", 1))
    (words.folder / "words/ann/we_1_1.wav").unlink()
    before = {path: path.stat().st_mtime_ns for path in words.results.rglob("*")}
    words("variance", "--dry-run")
    assert {path: path.stat().st_mtime_ns for path in words.results.rglob("*")} == before

    assert "out of date" in words("check")
    assert "ann/we_1_1" not in tokens.read_text()
    assert [path.read_text() for path in words.results.glob("kept/*/variance/*")] == [edited]
    assert not (words.results / "variance/cells.csv").exists()


def test_one_jobs_message_hides_no_other_failure(words):
    write_sentences(words.folder)
    (words.folder / "sentences/ann/002.lab").write_text("3.4 3.5 AA\n")
    words.config["identification"] = {"corpus": SENTENCES, "models": ["V1"], "classes": ["VO"]}
    words.workflow = copy_workflow(words.folder / "code")
    (words.workflow / "scripts/variance/plot_spans.py").write_text(
        "import sys\nsys.stderr = open(snakemake.log[0], 'w')\n1 / 0"
    )
    output = words("--keep-going", fails=True)
    assert "3.5 s" in output and "ZeroDivisionError" in output
