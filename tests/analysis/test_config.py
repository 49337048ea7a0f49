import pytest

from phonovar.errors import InputError
from phonovar.names import earlier_first
from phonovar.papers.identification import PAPER_TYPES
from phonovar.pipeline.config import resolve
from phonovar.settings import defaults, model_names, schema


def test_the_defaults_and_the_schema_have_the_same_keys():
    def compare(values, rules):
        assert set(values) == set(rules["properties"]) and rules["additionalProperties"] is False
        for key, value in values.items():
            if isinstance(value, dict) and value:
                compare(value, rules["properties"][key])

    compare(defaults(), schema())


def test_the_default_types_are_the_papers():
    assert model_names(resolve({})["identification"]) == PAPER_TYPES and len(PAPER_TYPES) == 35


def test_numbers_that_arrive_as_text_are_numbers():
    changes = {"alpha": "1e-3", "states": "5", "max_tokens": "null", "rate": 8000.0}
    study = resolve({"variance": changes})["variance"]
    assert [study[key] for key in changes] == [0.001, 5, None, 8000]


def test_an_empty_heading_changes_nothing():
    assert resolve({"variance": None}) == resolve({})


def test_the_name_is_the_stem_of_the_users_file(tmp_path):
    (path := tmp_path / "my study.yaml").write_text("{}")
    assert [resolve({})["name"], resolve({}, [path])["name"]] == ["demo", "my study"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"variance": {"alfa": 1}}, "unknown key variance.alfa; did you mean alpha"),
        ({"variance": {"corpus": {"audio": "a", "span": "word"}}}, "did you mean spans"),
        ({"alpha": 0.05}, "unknown key alpha; indent it under variance"),
        ({"variance": {"speakers": [8]}}, "put it in quotes"),
        ({"variance": {"words": [False]}}, "put it in quotes"),
        ({"variance": {"words": [None]}}, "put it in quotes"),
        ({"variance": {"corpus": {"audio": {"speaker": None}}}}, "put it in quotes"),
        ({"variance": {"speakers": "ann"}}, "a list in square brackets"),
        ({"variance": {"alpha": "0,01"}}, "not of type 'number'"),
        ({"variance": {"alpha": float("nan")}}, "variance.alpha"),
        ({"variance": {"corpus": "vcc2016"}}, "expected demo, fsdd"),
        (
            {"identification": {"corpus": {"audio": "a", "labels": "b", "transcripts": "c"}}},
            "either labels or transcripts",
        ),
        ({"identification": {"models": []}}, "the list is empty"),
        ({"identification": {"extra_models": ["V9999"]}}, "the limit is"),
        ({"identification": {"classes": {"a": ["S"], "b": ["S"]}}}, "s is in two classes"),
        ({"variance": {"corpus": None}}, "is empty; if the config has a QUESTION"),
        ({"name": "../elsewhere"}, "without slashes"),
    ],
)
def test_a_fault_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        resolve(changes)


def test_every_fault_is_listed_with_the_file(tmp_path):
    (path := tmp_path / "my.yaml").write_text("variance: {}\nvariance: {}\n")
    with pytest.raises(InputError, match=r"(?s)my\.yaml.*figures\.dpi.*line 2: variance is given"):
        resolve({"figures": {"dpi": 1}}, [path])


def test_sessions_named_pre_and_post_come_in_that_order():
    assert sorted(["post", "Pre", "day10", "day2"], key=earlier_first) == [
        "Pre",
        "day2",
        "day10",
        "post",
    ]
