"""The report of a real run, in Chromium."""

import io
import re
import shutil
from collections import Counter
from itertools import product

import pandas as pd
import pytest
from report.study import (
    CLIPPED,
    NAMES,
    PRIVATE,
    SCRIPT,
    WORDS,
    embedded,
    numbers,
    rendered,
    sheet,
    shown,
)

from phonovar.formats.tables import read_csv, write_csv

pytestmark = pytest.mark.browser

CLASSES = {"NA": "nasals", "VO": "vowels", "mean": "mean"}


def sections(page):
    return page.locator("section").evaluate_all("all => all.map(s => s.id)")


def test_the_top_says_what_was_analysed_and_found_and_the_claims_come_last(page, results):
    top = page.locator("#summary").inner_text()
    shares = sheet(results / "variance/cells.csv").repetition_percent.astype(float)
    best = sheet(results / "identification/best.csv").query("duration == 'ALL'")
    for expected in [
        "4 speakers",
        "48 recordings",
        " takes of 2 words",
        "Group: 01 (2), <u>ill (2)",
        f"median of {shares.median():.0f}%",
        f"{best.score.astype(float).max():.1%}",
        "scores are within one session",
        "Under 10 takes",
    ]:
        assert expected in top
    assert "claims" not in top and "synthetic" not in page.content()
    assert sections(page)[-1] == "verdicts"
    claims = sheet(results / "claims.csv")
    tested = claims[~claims.note.str.startswith("Not testable")]
    rows = shown(page, "claims-variance") + shown(page, "claims-identification")
    assert [(r["Claim"], r["Verdict"]) for r in rows] == list(
        tested[["claim", "verdict"]].itertuples(index=False)
    )


@pytest.mark.parametrize(
    ("key", "file", "down", "across", "values", "scale", "digits"),
    [
        (
            "variability",
            "variance/consistency/cells",
            "speaker",
            "word",
            "variability low high",
            1,
            1,
        ),
        ("table1", "variance/cells", "speaker", "word", "states", 1, 0),
        ("repetition", "variance/cells", "speaker", "word", "repetition_variance", 1, 3),
        ("table2", "variance/intervals", "speaker", "word", "repetition_percent low high", 1, 1),
        ("scores-ALL", "identification/means/ALL", "model", "bpc", "score low high", 1, 3),
        ("scores-LONG", "identification/means/LONG", "model", "bpc", "score low high", 1, 3),
        ("comparison", "identification/comparison", "system", "bpc", "error low high", 100, 1),
    ],
)
def test_values_are_those_of_the_csv_files(
    page, results, key, file, down, across, values, scale, digits
):
    rows = {next(iter(row.values())): row for row in shown(page, key)}
    table = sheet(results / f"{file}.csv")
    assert len(table) == sum(len(row) - 1 for row in rows.values()) > 0
    for row in table.to_dict("records"):
        text = rows[row[down]][CLASSES[row[across]] if across == "bpc" else row[across]]
        expected = [scale * float(row[name]) for name in values.split() if row[name]]
        assert numbers(text) == pytest.approx(expected, abs=0.51 * 10**-digits)


def test_table_2_in_latex_has_the_same_intervals(results):
    latex = (results / "variance/table2.tex").read_text()
    rows = sheet(results / "variance/intervals.csv").query("low != ''")
    for share, low, high in rows[["repetition_percent", "low", "high"]].astype(float).values:
        assert f"{share:.1f} ({low:.1f}--{high:.1f})" in latex
    assert len(rows) == latex.count("--") > 0


def test_every_unknown_recording_appears(page, results):
    rows = {row["Recording"]: row for row in shown(page, "likeliest")}
    ranking = sheet(results / "unknown/ranking.csv").drop_duplicates("recording")
    assert list(rows) == list(ranking.recording) and len(rows) == 2
    ratio = float(ranking.set_index("recording").log10_lr["<b>call"])
    assert numbers(rows["<b>call"]["log₁₀ LR"]) == pytest.approx([ratio], abs=0.051)
    assert rows["hush"]["Speaker"] == rows["hush"]["Posterior"] == ""
    assert rows["<b>call"]["Speaker"] == "007" and rows["hush"]["Note"]
    assert "“hush” could not be judged" in page.locator("#findings").inner_text()
    assert "forensic" in page.locator("#questioned").inner_text()


def test_verification_has_the_values_of_its_file(page, results):
    metrics = sheet(results / "identification/verification/metrics.csv").query("seconds != ''")
    for row, own in zip(shown(page, "metrics"), metrics.to_dict("records"), strict=True):
        assert row["System"] == own["system"]
        assert numbers(row["EER"]) == pytest.approx([100 * float(own["eer"])], abs=0.051)
        assert numbers(row["Cllr"]) == pytest.approx([float(own["cllr"])], abs=0.00051)
    assert len(metrics) and "equal error rate" in page.locator("#findings").inner_text()


def test_what_was_left_out_is_named_and_nothing_private_is_told(page, html, results):
    assert [row["Where"] for row in shown(page, "variance-left-out")] == ["a/we_2_9.wav"]
    assert "007/021.wav" in [row["Where"] for row in shown(page, "identification-left-out")]
    for content in [html.encode(), *embedded(html)]:
        for secret in ("Private", "Secret", results.parents[1].name, "results/study"):
            assert secret.encode() not in content
    assert PRIVATE in (results / "variance/check.txt").read_text()
    assert "data:audio" not in html


def test_names_stay_text(page):
    rows = shown(page, "table2")
    assert {row["Speaker"] for row in rows} == set(NAMES.values())
    assert set(rows[0]) == {"Speaker", *WORDS.values()}
    assert page.locator("img[src=x], main u, table b, table i").count() == 0


def test_links_lead_somewhere_and_pictures_load(page):
    assert not page.evaluate(
        """() => [...document.querySelectorAll("a[href^='#']")].map(a => a.getAttribute("href"))
          .filter(href => !document.getElementById(href.slice(1)))"""
    )
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) >= 11 and all(widths)


def test_a_table_is_sorted_and_saved_by_keyboard(page, results):
    def column():
        return [numbers(row["NA"])[0] for row in shown(page, "repetition")]

    before = column()
    page.locator("#repetition").get_by_role("button", name="NA", exact=True).focus()
    page.keyboard.press("Enter")
    assert column() == sorted(before)
    page.keyboard.press("Space")
    assert column() == sorted(before, reverse=True)

    with page.expect_download() as download:
        page.locator("#repetition .save").press("Enter")
    saved = sheet(download.value.path())
    assert saved.equals(sheet(results / "variance/cells.csv")[list(saved)])
    assert "'=1+1" in download.value.path().read_text() and SCRIPT in set(saved.speaker)


def test_every_figure_is_saved_as_its_pdf(page, results):
    links = page.locator(".picture").evaluate_all(
        "all => all.map(f => [f.id, f.firstElementChild.querySelector('a').href])"
    )
    for name, address in links:
        assert embedded(address) == [(results / f"{name}.pdf").read_bytes()]
    drawn = {str(path.relative_to(results).with_suffix("")) for path in results.rglob("*.pdf")}
    assert {name for name, _ in links} == drawn
    with page.expect_download() as download:
        page.locator(".picture .save").first.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


@pytest.fixture(scope="module")
def large(results, tmp_path_factory):
    """The page with 26 speakers by 20 words in the first paper's tables."""
    folder = shutil.copytree(results, tmp_path_factory.mktemp("large") / "results")
    names = product([*NAMES.values(), *map(str, range(22))], [f"{'word' * n}." for n in range(20)])
    cells = pd.DataFrame(names, columns=["speaker", "word"])
    for name in ("cells", "intervals"):
        table = read_csv(folder / f"variance/{name}.csv").sample(
            len(cells), replace=True, random_state=0
        )
        write_csv(folder / f"variance/{name}.csv", table.reset_index(drop=True).assign(**cells))
    return rendered(folder)


def test_a_long_table_unfolds(visit, large):
    page = visit(large)
    rows = page.locator("#table2 table").first.locator("tbody tr:visible")
    assert rows.count() == 12
    page.locator("#table2").get_by_label("Show all 26 rows").press("Space")
    assert rows.count() == 26


@pytest.mark.parametrize("width", [390, 840])
def test_nothing_is_clipped_on_a_small_screen(visit, large, width):
    page = visit(large, width)
    page.evaluate("document.querySelectorAll('.unfold input, summary').forEach(e => e.click())")
    assert page.evaluate(CLIPPED) == []


def test_the_print_has_every_number(visit, large):
    pypdf = pytest.importorskip("pypdf")
    page = visit(large, 680)  # the text of an A4 page
    pdf = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4")))
    printed = " ".join(sheet.extract_text() for sheet in pdf.pages)
    cells = " ".join(page.locator("td").all_text_contents())
    assert not Counter(re.findall(r"\d+\.\d+", cells)) - Counter(re.findall(r"\d+\.\d+", printed))
    # A table that runs over a page has its heading on each.
    assert printed.count("Growth") > printed.count("Each cell.") + 5
    page.emulate_media(media="print")
    assert page.evaluate(CLIPPED) == []


def test_unknown_recordings_without_the_identification_study(visit, results):
    page = visit(rendered(results, ["identification/"]))
    assert shown(page, "likeliest") and "verification" not in sections(page)


@pytest.mark.parametrize(
    ("study", "others"),
    [("variance", ["identification/", "unknown/"]), ("identification", ["variance/", "unknown/"])],
)
def test_each_study_alone(visit, results, study, others):
    page = visit(rendered(results, others))
    assert {"variance", "identification", "questioned"} & set(sections(page)) == {study}
    methods = page.locator("#paragraph").inner_text()
    assert ("α = 0.01" in methods, "Baum-Welch" in methods) == (
        study == "variance",
        study == "identification",
    )
    assert not re.search(r"[a-z]\.[A-Z]", methods)
    assert "from 200 resamples" in " ".join(methods.split())
