"""One folder goes through a sequence of edits, so these tests run in order."""

import os
import shutil

import pytest
import yaml
from runs import SENTENCES, WORDS, Run, copy_workflow, write_sentences, write_words

TARGETS = ("variance", "identification")
COSTLY = ("token_features", "sentence_features", "grow", "train")
SPEAKERS = ("ann", "bob", "cy")
CLASSES = ("AP", "FR", "NA", "PL", "VO")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reruns")
    write_words(folder)
    write_sentences(folder, SPEAKERS)
    config = {
        "variance": {"corpus": WORDS},
        "identification": {"corpus": SENTENCES, "models": ["V1"]},
        "figures": {"dpi": 50},
    }
    run = Run(folder, config, copy_workflow(tmp_path_factory.mktemp("code")))
    run(*TARGETS)
    return run


def costly(jobs):
    return {job for job in jobs if job.split("/")[0] in COSTLY}


def rules(jobs):
    return {job.split("/")[0] for job in jobs} - {"record_settings", "record_study"}


def growth(*speakers):
    return {f"grow/{speaker}.{word}" for speaker in speakers for word in ("how", "we")}


def training(*models):
    return {f"train/{bpc}.{model}" for bpc in CLASSES for model in models}


def append_comment(path):
    path.write_text(path.read_text() + "\n# edited\n")


def test_a_comment_or_the_key_order_reruns_nothing(run):
    config, run.config = run.config, None
    backwards = {k: dict(reversed(v.items())) for k, v in reversed(config.items())}
    (run.folder / "study.yaml").write_text("# note\n" + yaml.safe_dump(backwards, sort_keys=False))
    output = run(*TARGETS)
    run.config = config
    assert "Nothing to be done" in output


def test_alpha_reruns_growth_and_what_follows(run):
    run.config["variance"]["alpha"] = "1e-3"
    jobs = run.jobs(*TARGETS)
    assert costly(jobs) == growth("ann", "bob")
    assert rules(jobs) == {"grow", "variance_tables", "plot_words", "plot_pair"}


def test_a_new_type_runs_its_five_class_jobs_and_the_summaries(run):
    run.config["identification"]["extra_models"] = ["L2s11"]
    jobs = run.jobs(*TARGETS)
    assert costly(jobs) == training("L2s11")
    assert rules(jobs) == {"train", "score", "score_table", "plot_scores"}


def test_the_duration_threshold_reruns_no_training(run):
    run.config["identification"]["duration_threshold"] = 0.5
    assert rules(run.jobs(*TARGETS)) == {"score", "score_table", "plot_scores"}


def test_a_removed_type_is_gone(run):
    run.config["identification"]["models"] = []
    assert costly(run.jobs(*TARGETS)) == set()
    assert not [name for name, text in run.tables().items() if b"V1" in text]


def test_a_figure_setting_reruns_its_figure(run):
    run.config["figures"]["speaker"] = "bob"
    assert rules(run.jobs(*TARGETS)) == {"plot_words"}


def test_plotting_code_reruns_figures(run):
    append_comment(run.workflow / "phonovar/figures/variance.py")
    assert rules(run.jobs(*TARGETS)) == {"plot_topology", "plot_words", "plot_pair"}


def test_a_replaced_recording_is_noticed_though_it_is_older(run):
    path = run.folder / "words/ann/we_1_1.wav"
    data = path.read_bytes()
    path.write_bytes(data[:-2000] + bytes(2000))
    os.utime(path, (1e9, 1e9))
    assert costly(run.jobs(*TARGETS)) == {"token_features/ann"} | growth("ann")


def test_a_removed_and_an_added_recording_rerun_their_speakers(run):
    (run.folder / "words/bob/how_1_1.wav").unlink()
    write_sentences(run.folder / "spare", ["ann"], count=9)
    for path in (run.folder / "spare/sentences/ann").glob("009.*"):
        shutil.move(path, run.folder / "sentences/ann")
    features = {"token_features/bob", "sentence_features/ann"}
    assert costly(run.jobs(*TARGETS)) == features | growth("bob") | training("L2s11")


def test_the_hmm_code_reruns_training_and_no_features(run):
    append_comment(run.workflow / "phonovar/models/hmm.py")
    assert costly(run.jobs(*TARGETS)) == training("L2s11")


def test_two_edits_at_once_are_both_noticed(run):
    (run.folder / "words/ann/how_1_1.wav").unlink()
    run.config["variance"]["alpha"] = 0.05
    assert costly(run.jobs(*TARGETS)) == {"token_features/ann"} | growth("ann", "bob")


def test_a_speaker_table_reruns_only_tables(run):
    (run.folder / "speakers.csv").write_text("speaker,group\nbob,patient\n")
    run.config["speaker_table"] = "speakers.csv"
    assert costly(run.jobs(*TARGETS)) == set()
    assert "patient" in set(run.table("identification/sets.csv").group)


def test_a_removed_speaker_is_gone(run):
    run.config["variance"]["speakers"] = ["bob"]
    run.config["identification"]["speakers"] = ["bob", "cy"]
    assert costly(run.jobs(*TARGETS)) == training("L2s11")
    assert not [
        name for name, text in run.tables().items() if b"ann" in text.replace(b"chann", b"")
    ]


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
