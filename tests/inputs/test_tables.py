import csv
from pathlib import Path

import pandas as pd
from hypothesis import example, given
from hypothesis import strategies as st
from inputs.making import ODD_NAMES

from phonovar.formats.sheets import read_sheet
from phonovar.formats.tables import read_csv, write_csv, write_latex, write_markdown


@given(st.lists(st.text("a01'\"=+-@,é", min_size=1, max_size=4), min_size=1, max_size=5))
@example([*ODD_NAMES, "a/b", "Ann", "ann", "null", "nan", "True", "=x", "'=x"])
@example(["001", "01", "010"])
def test_names_read_back_as_text(names):
    write_csv("t.csv", pd.DataFrame({"speaker": names, "bpc": "NA", "score": -1.5}))
    table = read_csv("t.csv")
    assert (list(table.speaker), set(table.bpc), set(table.score)) == (names, {"NA"}, {-1.5})
    assert [row["speaker"] for _, row in read_sheet("t.csv", ["speaker"])] == names


def test_no_cell_is_a_formula_and_the_speaker_table_passes_through():
    speakers = {"=1+1": {"group": "@x", "word": "w"}}
    write_csv(
        "t.csv", pd.DataFrame({"speaker": ["=1+1", "b"], "word": "+a", "-x": -1}), "demo", speakers
    )
    assert list(csv.reader(Path("t.csv").read_text().splitlines())) == [
        ["speaker", "word", "'-x", "group", "speaker_word", "corpus"],
        ["'=1+1", "'+a", "-1", "'@x", "w", "demo"],
        ["b", "'+a", "-1", "", "", "demo"],
    ]


def test_only_an_empty_cell_is_missing():
    write_csv("t.csv", pd.DataFrame({"session": ["", "NA"], "score": [None, 1.0]}))
    table = read_csv("t.csv")
    assert (list(table.session), list(table.score.isna())) == (["", "NA"], [True, False])


def test_names_stay_text_in_markdown_and_latex():
    rows = [["speaker", "a|b"], ["a_b&c", "<b>"], ["{x}", "$(id)"]]
    write_markdown("t.md", rows, "5% of *all*")
    write_latex("t.tex", rows, "5% of *all*")
    markdown, latex = (" ".join(Path(name).read_text().split()) for name in ("t.md", "t.tex"))
    assert r"| speaker | a\|b |" in markdown
    assert r"| a\_b\&c | \<b\> |" in markdown
    assert r"a\_b\&c & \textless{}b\textgreater{} \\" in latex
    assert r"\{x\} & \$(id) \\" in latex
    assert r"\caption{5\% of" in latex
