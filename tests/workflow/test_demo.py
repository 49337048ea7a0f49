import html.parser
import json
import os
import shutil
import subprocess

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
    assert [name for name, text in tables.items() if REMARK.encode() not in text] == []


def test_the_terminal_names_the_run_the_report_and_the_command_for_real_speech(run):
    assert run.output.index("phonovar run study") < run.output.index("results/study/report.html")
    assert "public-speech.yaml" in run.output
    assert "localrule" not in run.output


def test_a_second_run_has_nothing_to_do(run):
    output = run()
    assert output.index("Nothing to be done") < output.index("results/study/report.html")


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


def test_the_report_refers_to_nothing_outside_itself(run):
    links = []

    class Parser(html.parser.HTMLParser):
        def handle_starttag(self, tag, attributes):
            links.extend(value for name, value in attributes if name in ("src", "href"))

    page = (run.results / "report.html").read_text()
    Parser().feed(page)
    assert links and all(link.startswith(("data:", "#")) for link in links)
    assert page.index("say nothing about the papers") < page.index('id="verdicts"')


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_a_browser_finds_no_broken_image_and_makes_no_request(run, tmp_path):
    # The policy blocks any request before it is sent, and reports it.
    probe = """<head><meta http-equiv="Content-Security-Policy"
        content="default-src data: 'unsafe-inline'"><script>
        let requests = 0;
        addEventListener("securitypolicyviolation", () => requests++);
        addEventListener("load", () => setTimeout(() => {
          const images = [...document.images], broken = images.filter(i => !i.naturalWidth);
          const wide = document.documentElement.scrollWidth > innerWidth;
          document.body.textContent = `found ${images.length} ${broken.length} ${requests} ${wide}`;
        }, 200));</script>"""
    page = tmp_path / "report.html"
    page.write_text((run.results / "report.html").read_text().replace("<head>", probe))
    flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom
        --disable-background-networking --disable-component-update --virtual-time-budget=3000
        --window-size=500,800""".split()
    flags += [f"--user-data-dir={tmp_path / 'profile'}", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", *flags, page.as_uri()]
    assert "found 11 0 0 false" in subprocess.run(command, capture_output=True, text=True).stdout


def test_snakemakes_own_report_has_captions_and_categories(run):
    assert "WARNING" not in run("--report", "snakemake.html")
    page = (run.folder / "snakemake.html").read_text()
    assert "Variance study" in page and "phonetic variance" in page


def test_the_workflow_works_as_a_module(run, tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"module speech:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n"
        "    config: {**config, 'name': 'study'}\n\nuse rule * from speech as speech_*\n"
    )
    outer = Run(tmp_path, SMALL_DEMO, workflow=tmp_path)
    outer("speech_variance")
    assert outer.tables()["variance/cells.csv"] == run.tables()["variance/cells.csv"]


def test_one_studys_target_leaves_nothing_of_earlier_settings_beside_its_tables(run):
    before = run.tables()
    run.config["variance"]["alpha"] = 0.05
    run.config["identification"]["models"] = ["V1"]
    assert "Removed as out of date" in run("variance")
    after = run.tables()
    assert before.keys() - after.keys() == {"claims.csv", "variance/intervals.csv"}
    assert not (run.results / "report.html").exists()
    assert after["identification/scores.csv"] == before["identification/scores.csv"]
    run("identification")
    assert not [name for name, text in run.tables().items() if b"L2s11" in text]


def test_a_real_corpus_removes_the_demo_and_reports_alone(run):
    (notes := run.results / "identification/notes.txt").write_text("mine")
    # The demo's own audio, taken for a user's corpus, has to stay.
    audio = "results/study/variance/corpus/{speaker}/{word}_{session}_{take}.wav"
    run.config["variance"] = {"corpus": {"audio": audio}, "words": ["we"]}
    assert "identification: skipped" in run()
    assert [path for path in notes.parent.rglob("*") if path.is_file()] == [notes]
    assert [name for name, text in run.tables().items() if REMARK.encode() in text] == []
    assert "synthetic" not in (run.results / "report.html").read_text()
