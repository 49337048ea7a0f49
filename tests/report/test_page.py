"""The parts of the report that need no browser."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonovar.evaluation.printed_scores import printed_scores
from phonovar.pipeline.folders import local_folders
from phonovar.report.blocks import BOUNDS, SPEAKER, WORD, matrix
from phonovar.report.grids import Column
from phonovar.report.run import Run

SETTINGS = {
    "name": "study",
    "data_dir": "/data/public",
    "speaker_table": "/home/ann/My Patients/list.csv",
    "speaker_columns": [],
    "variance": {"corpus": "fsdd"},
    "identification": {
        "corpus": {"audio": "../Jo Smith/rec/{speaker}/{sentence}.wav"},
        "unknown": {"audio": "C:\\case 12\\{name}.wav"},
    },
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/data/public/fsdd/recordings/0_a_1.wav", "recordings/0_a_1.wav"),
        ("../Jo Smith/rec/a b/1.wav at 2.5 s", "a b/1.wav at 2.5 s"),
        ("the same audio as ../Jo Smith/rec/a/1.wav", "the same audio as a/1.wav"),
        ("/home/ann/My Patients/list.csv", "list.csv"),
        ("C:/case 12/call.wav", "call.wav"),
        (
            "results/study/identification/aligned/a/1.TextGrid",
            "identification/aligned/a/1.TextGrid",
        ),
        ("/some/other place/x.wav", "x.wav"),
        ("../../other place/x.wav", "x.wav"),
        ("the label /h/ or a/b", "the label /h/ or a/b"),
    ],
)
def test_paths_start_within_the_corpus(text, expected):
    assert Run({}, {}, SETTINGS, local_folders(SETTINGS)).shareable(text) == expected


@given(st.lists(st.text("aW ", min_size=1, max_size=30), min_size=1, max_size=40, unique=True))
def test_a_wide_table_is_set_in_parts_that_fit_and_lose_nothing(words):
    cells = pd.DataFrame({"speaker": "ann", "word": words, "share": range(len(words))})
    share = Column("share", "Share", ".1f", BOUNDS)
    table = matrix("key", "", "", cells.assign(low=10.0, high=100.0), SPEAKER, WORD, share)
    assert all(part.size != "widest" and part.rows[0][0].text == "ann" for part in table.parts)
    assert [column.title for part in table.parts for column in part.columns[1:]] == words
    assert [cell.value for part in table.parts for cell in part.rows[0][1:]] == list(cells.share)


def test_printed_scores_have_their_intervals_and_their_sessions():
    means = pd.DataFrame(
        [
            ["NA", "V1", 0.5, 0.4, 0.6],
            ["VO", "V1", 0.25, None, None],
            *([bpc, "V2", None, None, None] for bpc in ("NA", "VO")),
        ],
        columns=["bpc", "model", "score", "low", "high"],
    ).assign(duration="MED", chance=0.2, sessions="across sessions")
    rows, caption = printed_scores(means, "")
    assert rows == [["type", "NA", "VO"], ["V1", "0.500 (0.400–0.600)", "0.250"], ["V2", "", ""]]
    assert "medium segments, across sessions" in caption
