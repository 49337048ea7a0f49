"""One folder goes through a sequence of edits, so these tests run in order."""

import os
import shutil

import pytest
import yaml
from runs import SENTENCES, WORDS, Run, copy_workflow, write_sentences, write_words

TARGETS = ("variance", "identification")
COSTLY = ("token_features", "read_sentences", "grow", "train")
GROWTH = {"grow/how", "grow/we"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reruns")
    write_words(folder)
    write_sentences(folder, ("ann", "bob", "cy"))
    config = {
        "variance": {"corpus": WORDS},
        "identification": {"corpus": SENTENCES, "models": ["V1"], "classes": ["NA", "VO"]},
        "figures": {"dpi": 50},
    }
    run = Run(folder, config, copy_workflow(tmp_path_factory.mktemp("code")))
    run(*TARGETS)
    return run


def costly(jobs):
    return {job for job in jobs if job.split("/")[0] in COSTLY}


def rules(jobs):
    return {job.split("/")[0] for job in jobs} - {"record_settings", "record_study"}


def append(path, text):
    path.write_text(path.read_text() + text)


def test_comments_the_key_order_and_touched_audio_rerun_nothing(run):
    config, run.config = run.config, None
    backwards = {k: dict(reversed(v.items())) for k, v in reversed(config.items())}
    (run.folder / "study.yaml").write_text("# note\n" + yaml.safe_dump(backwards, sort_keys=False))
    for name in ("phonovar/formats/files.py", "scripts/identification/train.py"):
        append(run.workflow / name, '\n# a comment\n"""And a docstring."""\n')
    (run.folder / "words/ann/we_1_1.wav").touch()
    (run.folder / "sentences/ann/001.lab").touch()
    (run.folder / "sentences/bob/001.wav").chmod(0o600)
    output = run(*TARGETS)
    run.config = config
    assert "Nothing to be done" in output


def test_one_unlabelled_file_more_reruns_only_the_check(run):
    shutil.copy(run.folder / "words/ann/we_1_1.wav", run.folder / "sentences/ann/new.wav")
    assert rules(run.jobs(*TARGETS)) == {"describe_corpus"}
    assert "ann/new.wav" in (run.results / "identification/check.txt").read_text()


def test_alpha_and_a_new_type_rerun_only_what_they_touch(run):
    run.config["variance"]["alpha"] = "1e-3"
    run.config["identification"]["extra_models"] = ["L2s11"]
    assert costly(run.jobs(*TARGETS)) == GROWTH | {"train/L2s11"}


def test_the_duration_threshold_a_removed_type_and_a_figure_setting_rerun_nothing_costly(run):
    run.config["identification"] |= {"duration_threshold": 0.5, "models": []}
    run.config["figures"]["speaker"] = "bob"
    summaries = {"score", "tabulate_scores", "plot_scores", "plot_variance"}
    assert rules(run.jobs(*TARGETS)) == summaries
    assert not [name for name, text in run.tables().items() if b"V1" in text]


def test_a_replaced_recording_is_noticed_though_it_is_older(run):
    path = run.folder / "words/ann/we_1_1.wav"
    path.write_bytes(path.read_bytes()[:-2000] + bytes(2000))
    os.utime(path, (1e9, 1e9))
    assert costly(run.jobs(*TARGETS)) == {"token_features/ann"} | GROWTH


def test_a_removed_and_an_added_recording_rerun_their_speakers(run):
    (run.folder / "words/bob/how_1_1.wav").unlink()
    write_sentences(run.folder / "spare", ["ann"], count=9)
    for path in (run.folder / "spare/sentences/ann").glob("009.*"):
        shutil.move(path, run.folder / "sentences/ann")
    read = {"token_features/bob", "read_sentences/identification.ann"}
    assert costly(run.jobs(*TARGETS)) == read | GROWTH | {"train/L2s11"}


def test_code_reruns_what_imports_it_even_from_an_init_file(run):
    append(run.workflow / "phonovar/models/training.py", "\nEDITED = True\n")
    append(run.workflow / "phonovar/figures/__init__.py", "\nEDITED = True\n")
    jobs = run.jobs(*TARGETS)
    assert costly(jobs) == {"train/L2s11"} and "plot_variance" in rules(jobs)


def test_only_the_named_columns_leave_the_speaker_table(run):
    rows = ["speaker,Group,full name,age", "ann,patient,Ann Example,-5", "BOB,control,Bob Sample,7"]
    (run.folder / "speakers.csv").write_text("\n".join(rows))
    run.config["speaker_table"] = "speakers.csv"
    assert costly(run.jobs(*TARGETS)) == set()
    assert list(run.table("variance/table2.csv").group) == ["patient", "control"]
    assert not [name for name, text in run.tables().items() if b"Example" in text or b"-5," in text]
    run.config["speaker_columns"] = ["age"]
    run("results/study/variance/cells.csv")
    assert list(run.table("variance/table2.csv").age) == [-5, 7]


def test_a_removed_speaker_is_gone(run):
    run.config["variance"]["speakers"] = ["bob"]
    run.config["identification"]["speakers"] = ["bob", "cy"]
    assert costly(run.jobs(*TARGETS)) == GROWTH | {"train/L2s11"}
    tables = {name: text.replace(b"chann", b"") for name, text in run.tables().items()}
    assert not [name for name, text in tables.items() if b"ann" in text]


def test_the_tables_are_those_of_a_clean_run_on_one_core(run):
    edited = run.tables()
    shutil.rmtree(run.results)
    run(*TARGETS, cores=1)
    assert run.tables() == edited


def test_an_edit_is_noticed_after_snakemakes_records_are_lost(run):
    shutil.rmtree(run.folder / ".snakemake")
    run.config["variance"]["states"] = 2
    run("variance")
    assert set(run.table("variance/cells.csv").states) == {2}
