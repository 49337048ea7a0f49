"""Contrasts and single takes, in Chromium."""

import io
import shutil

import numpy as np
import pandas as pd
import pytest
import soundfile
from PIL import Image
from report.study import CLIPPED, NAMES, SCRIPT, WORDS, embedded, numbers, rendered, sheet, shown

from phonovar.features.bands import band_powers
from phonovar.formats.audio import read_audio
from phonovar.formats.tables import read_csv, write_csv
from phonovar.variance.consistency.contrasts import changes_table, contrasts_table

pytestmark = pytest.mark.browser

FOLDER = "variance/consistency"


def test_a_contrast_has_the_values_of_its_file(page, results):
    table = sheet(results / FOLDER / "contrasts.csv")
    for row, expected in zip(shown(page, "differences"), table.to_dict("records"), strict=True):
        assert (row["First"], row["Second"]) == ("01", "<u>ill")
        figures = [float(expected[name]) for name in ("difference", "low", "high")]
        assert numbers(row["Difference (%)"]) == pytest.approx(figures, abs=0.051)
    top = page.locator("#summary").inner_text()
    assert ("does not clearly differ" in top) == (float(table.p_holm[0]) >= 0.05)
    assert "only 2 speakers on one side" in top
    assert {row["Speaker"]: row["Group"] for row in shown(page, "speakers")}["007"] == "01"


def test_no_speaker_is_tied_to_a_group_that_is_not_in_speaker_columns(visit, results):
    html = rendered(results, speaker_columns=[])
    page = visit(html)
    assert shown(page, "differences") and "Group" not in shown(page, "speakers")[0]
    assert (results / FOLDER / "contrast.pdf").read_bytes() not in embedded(html)
    assert not [file for file in embedded(html) if b"<u>ill" in file and b"007" in file]


@pytest.mark.parametrize("speakers", [["007"], list(NAMES.values())])
def test_a_change_between_sessions(visit, results, tmp_path, speakers):
    folder = shutil.copytree(results, tmp_path / "results")
    before = read_csv(folder / FOLDER / "cells.csv").query("speaker in @speakers")
    more = 1.5 + np.arange(len(before)) / 100
    after = before.assign(session="2", variability=more * before.variability)
    cells = pd.concat([before.assign(session="1"), after], ignore_index=True)
    write_csv(folder / FOLDER / "changes.csv", changes := changes_table(cells))
    write_csv(folder / FOLDER / "contrasts.csv", contrasts_table(cells, cells.session, "session"))
    page = visit(rendered(folder), 390)
    differences = [numbers(row["Difference (%)"])[0] for row in shown(page, "changes")]
    assert differences == pytest.approx(list(changes.difference), abs=0.051)
    expected = "exceeds the error" if len(speakers) == 1 else "is higher in session “2” than"
    assert expected in page.locator("#findings").inner_text()
    assert page.evaluate(CLIPPED) == []


def test_a_take_is_picked_and_shows_its_own_cut_over_its_own_spectrogram(page, results):
    tokens = sheet(results / FOLDER / "tokens.csv")
    page.select_option("#take-speaker", SCRIPT)
    page.select_option("#take-word", WORDS["how"])
    own = tokens[(tokens.speaker == SCRIPT) & (tokens.word == WORDS["how"])]
    assert page.locator("#take-list button").count() == len(own)
    page.locator("#take-list button").nth(3).press("Enter")
    take = own.iloc[3]
    assert page.inner_text("#take-facts").startswith("a/how_2_1.wav ")
    assert take.audio.endswith("a/how_2_1.wav")

    [start], [end] = (numbers(page.inner_text(f"#take-{side}")) for side in ("from", "to"))
    whole = page.locator("#take-large img").bounding_box()
    for mark, cut in {
        "word": ["start", "end"],
        "vocalic": ["vocalic_start", "vocalic_end"],
    }.items():
        box = page.locator(f"#take-large .{mark}").bounding_box()
        shares = (box["x"] + np.array([0, box["width"]]) - whole["x"]) / whole["width"]
        assert start + shares * (end - start) == pytest.approx(
            list(take[cut].astype(float)), abs=0.01
        )

    [picture] = embedded(page.get_attribute("#take-large img", "src"))
    dark = -np.asarray(Image.open(io.BytesIO(picture)).convert("L"), float)[::-1].T
    audio = read_audio(take.audio)
    power = band_powers(audio.samples, audio.rate)[round(100 * start) : round(100 * end)]
    level = np.log(np.maximum(power, 1e-5 * power.max()))
    assert np.corrcoef(dark.ravel(), level.ravel())[0, 1] > 0.9


def test_a_flagged_take_is_one_click_away(page):
    assert "b/we_2_9.wav" in [row["Recording"] for row in shown(page, "flagged")]
    page.select_option("#take-speaker", "007")
    page.locator("#flagged").get_by_text("b/we_2_9.wav").click()
    assert page.input_value("#take-speaker") == NAMES["b"]
    assert page.inner_text("#take-facts").startswith("b/we_2_9.wav ")


def test_audio_is_there_when_the_config_asks(visit, results):
    page = visit(rendered(results, report={"audio": True}))
    [sound] = embedded(page.get_attribute("#take-sound", "src"))
    samples, rate = soundfile.read(io.BytesIO(sound))
    [start], [end] = (numbers(page.inner_text(f"#take-{side}")) for side in ("from", "to"))
    assert len(samples) / rate == pytest.approx(end - start, abs=0.02) and samples.std() > 1e-3
    page.wait_for_function("() => document.querySelector('audio').duration > 0")
