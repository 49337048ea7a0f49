import json
import re
import zipfile

import pytest
from runs import ROOT, SMALL_DEMO, Run

REMARK = "synthetic demo corpus"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = Run(tmp_path_factory.mktemp("a demo"), SMALL_DEMO)
    run.output = run()
    return run


def test_every_table_and_figure_is_made_and_marked_synthetic(run):
    figures = [f"variance/figure{n}" for n in (1, 2, 3)]
    figures += [f"identification/figure{n}" for n in (1, 2, 3, 4)]
    for name in figures:
        assert REMARK.encode() in (run.results / f"{name}.png").read_bytes()
        assert (run.results / f"{name}.pdf").read_bytes().startswith(b"%PDF")
    tables = run.tables()
    assert {f"variance/table{n}.{s}" for n in (1, 2) for s in ("csv", "md", "tex")} <= set(tables)
    filled = {name: text for name, text in tables.items() if text.count(b"\n") > 1}
    assert [name for name, text in filled.items() if REMARK.encode() not in text] == []


def test_the_terminal_names_the_run_the_report_and_the_command_for_real_speech(run):
    assert run.output.index("phonovar run study") < run.output.index("results/study/report.html")
    assert "public-speech.yaml" in run.output


def test_a_second_run_has_nothing_to_do(run):
    assert "Nothing to be done" in run()


def test_the_whole_demo_has_at_most_200_jobs_and_a_dry_run_writes_nothing(tmp_path):
    output = Run(tmp_path, {})("--dry-run")
    assert int(re.findall(r"^total +(\d+)", output, re.MULTILINE)[0]) <= 200
    assert not (tmp_path / "results").exists()


def test_the_tables_have_the_documented_columns(run):
    scores = "bpc model replication duration segments coverage score reliability chance".split()
    cells = "speaker word tokens frames states stop_reason global_variance repetition_variance"
    assert list(run.table("identification/scores.csv"))[:9] == scores
    assert list(run.table("identification/enhanced/scores.csv"))[:9] == scores
    assert list(run.table("variance/cells.csv"))[:9] == [*cells.split(), "repetition_percent"]
    assert list(run.table("claims.csv"))[:6] == "study claim paper found verdict note".split()


def test_the_sweep_agrees_with_growth(run):
    swept = run.table("variance/sensitivity.csv").query("alpha == 0.01")
    assert list(swept.states) == list(run.table("variance/cells.csv").states)


def test_the_run_is_recorded(run):
    record = json.loads((run.results / "variance/provenance.json").read_text())
    assert record["settings"]["words"] == ["we", "how"]
    assert record["analysis_rate"] == 10000
    assert record["packages"]["numpy"] and record["code"]["digest"] and record["input_digest"]


def test_snakemakes_own_report_has_captions_and_categories(run):
    assert "WARNING" not in run("--report", "snakemake.html")
    page = (run.folder / "snakemake.html").read_text()
    assert "Variance study" in page and "phonetic variance" in page


def test_the_workflow_works_as_a_module(run, tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"module speech:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n"
        "    config: {**config, 'name': 'study'}\n\nuse rule * from speech as speech_*\n"
        "onstart: speech.onstart()\nonsuccess: speech.onsuccess()\nonerror: speech.onerror()\n"
    )
    outer = Run(tmp_path, SMALL_DEMO, workflow=tmp_path)
    assert "Done. The results are in" in outer("speech_variance")
    assert outer.tables()["variance/cells.csv"] == run.tables()["variance/cells.csv"]


def test_one_studys_target_leaves_nothing_of_earlier_settings_beside_its_tables(run):
    before = run.tables()
    run.config["variance"]["alpha"] = 0.05
    run.config["identification"]["models"] = ["V1"]
    assert "out of date" in run("variance")
    after = run.tables()
    assert {"claims.csv", "variance/intervals.csv"} <= before.keys() - after.keys()
    assert not (run.results / "report.html").exists()
    [archive] = (run.results / "outdated").iterdir()
    assert zipfile.ZipFile(archive).read("claims.csv") == before["claims.csv"]
    assert after["identification/scores.csv"] == before["identification/scores.csv"]
    run("identification")
    assert not [name for name, text in run.tables().items() if b"L2s11" in text]


def test_a_real_corpus_removes_the_demo_and_nothing_of_the_users(run):
    mine = ["variance/table1.xlsx", "identification/notes.txt", "mine/corpus/a.wav"]
    mine += [
        "identification/corpus/syn01/mine.txt",
        "identification/scores.csv",
        "unknown/ranking.csv",
    ]
    for name in mine:
        (run.results / name).parent.mkdir(parents=True, exist_ok=True)
        (run.results / name).write_text(f"my words on the {REMARK}")
    # The demo's own audio, taken for a user's corpus, has to stay.
    audio = run.results / "variance/corpus/{speaker}/{word}_{session}_{take}.wav"
    run.config["variance"] = {"corpus": {"audio": str(audio)}, "words": ["we"]}
    before = set(run.results.rglob("*"))
    run("--dry-run")
    assert set(run.results.rglob("*")) == before
    assert "identification: skipped" in run()

    assert {(run.results / name).read_text() for name in mine} == {f"my words on the {REMARK}"}
    assert not list(run.results.glob("identification/**/*.wav"))
    assert (run.results / "variance/corpus/syn01/how_1_1.wav").exists()
    marked = {name for name, text in run.tables().items() if REMARK.encode() in text}
    assert marked <= set(mine)
    page = (run.results / "report.html").read_text()
    assert REMARK not in page and str(run.folder) not in page
