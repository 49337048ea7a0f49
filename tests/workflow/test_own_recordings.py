import shutil

import numpy as np
import pandas as pd
import pytest
import soundfile
from runs import SENTENCES, Run, copy_workflow, write_sentences, write_words

from phonovar.formats.sheets import guard
from phonovar.formats.textgrid import Interval, format_textgrid

NAMES = [
    "José M.",
    "李",
    "a/b",
    "{x}",
    "$(id)",
    "=1+1",
    "<b>",
    "a_b&c",
    "Ann",
    "ann",
    "NA",
    "001",
    "01",
]


def test_any_name_stays_text_and_thin_cells_are_marked(tmp_path):
    voices = [f"v{i}" for i in range(len(NAMES))]
    write_words(tmp_path, voices, takes=2)
    write_sentences(tmp_path, voices, count=4)
    tokens, sentences = [], []
    for voice, name in zip(voices, NAMES, strict=True):
        words = sorted((tmp_path / "words" / voice).glob("we_*.wav"))
        tokens += [(path, name, "null") for path in words]
        files = (tmp_path / "sentences" / voice).glob("*.wav")
        sentences += [(path, name, path.stem, path.with_suffix(".lab")) for path in files]
    tokens += [(path, "Ann", "no") for path in (tmp_path / "words/v8").glob("how_1_*.wav")]
    sheets = {
        "tokens.csv": pd.DataFrame(tokens, columns=["audio", "speaker", "word"]),
        "sentences.csv": pd.DataFrame(
            sentences, columns=["audio", "speaker", "sentence", "labels"]
        ),
        "speakers.csv": pd.DataFrame({"speaker": NAMES, "group": "control"}),
    }
    # Sets 1 and 2 alone give one replication.
    sheets["sentences.csv"]["set"] = [1 if row[2] == "001" else 2 for row in sentences]
    for name, sheet in sheets.items():
        sheet.to_csv(tmp_path / name, index=False)
    config = {
        "speaker_table": "speakers.csv",
        "variance": {"corpus": {"manifest": "tokens.csv"}, "states": 2},
        "identification": {"corpus": {"manifest": "sentences.csv"}, "models": ["V1", "V32"]},
    }
    config["identification"]["classes"] = ["VO"]
    run = Run(tmp_path, config)
    run("variance", "consistency", "identification")

    cells = run.table("variance/cells.csv")
    assert set(cells.speaker) == set(map(guard, NAMES)) and set(cells.group) == {"control"}
    assert set(cells[cells.word == "null"].states) == {"2"}
    assert set(cells[cells.word == "no"].stop_reason) == {"no_tokens", "too_few_tokens"}
    latex = (run.results / "variance/table1.tex").read_text()
    assert r"a\_b\&c" in latex and r"\$(id)" in latex and r"\dag" in latex
    scores = run.table("identification/scores.csv").query("duration == 'ALL'")
    assert list(scores.note) == ["", "too little training data"]
    assert not [log for log in run.results.glob("logs/*/*") if "Warning" in log.read_text()]


def test_word_lists_separate_sessions_and_tokens_given_back_as_a_manifest(tmp_path):
    write_words(tmp_path, takes=4)
    for speaker, session in [(s, n) for s in ("ann", "bob") for n in (1, 2)]:
        files = sorted((tmp_path / "words" / speaker).glob(f"*_{session}_*.wav"))
        takes = [soundfile.read(path)[0] for path in files]
        ends = np.cumsum([len(take) / 20000 for take in takes])
        marks = map(Interval, [0, *ends], ends, [path.name.split("_")[0] for path in files])
        stem = tmp_path / f"{speaker}_{session}"
        soundfile.write(f"{stem}.wav", np.concatenate(takes), 20000)
        stem.with_suffix(".TextGrid").write_text(format_textgrid({"words": list(marks)}, ends[-1]))
    patterns = {"audio": "{speaker}_{session}.wav", "labels": "{speaker}_{session}.TextGrid"}
    study = {"corpus": patterns | {"spans": "word"}, "sessions": "separate", "max_tokens": 3}
    run = Run(tmp_path, {"variance": study | {"words": ["we"]}})
    run("results/study/variance/cells.csv", "results/study/variance/tokens.csv")
    cells = run.table("variance/cells.csv")
    assert list(cells.session) == [1, 2, 1, 2] and set(cells.tokens) == {3}

    (tmp_path / "kept").mkdir()
    shutil.copy(run.results / "variance/tokens.csv", tmp_path / "kept")
    run.config["variance"]["corpus"] = {"manifest": "kept/tokens.csv", "spans": "vocalic"}
    run("results/study/variance/cells.csv")
    assert run.table("variance/cells.csv").equals(cells)


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("enrolled")
    write_sentences(folder, count=20)
    write_sentences(folder / "new", count=22)
    unknown = {
        key: f"new/sentences/{{who}}/022.{s}" for key, s in (("audio", "wav"), ("labels", "lab"))
    }
    study = {"corpus": SENTENCES, "unknown": unknown, "models": ["V1", "V2", "L2s11"]}
    run = Run(folder, {"identification": study | {"classes": ["FR", "VO"]}})
    run.output = run()
    return run


def test_unknown_recordings_are_ranked_with_a_caution(enrolled):
    ranking = enrolled.table("unknown/ranking.csv")
    assert list(ranking[ranking["rank"] == 1].speaker) == ["ann", "bob"]
    own = ranking.groupby("recording")
    assert np.allclose(own.posterior.sum() + own.stranger.first(), 1, atol=1e-5)
    assert "forensic" in enrolled.output and ranking.note.str.contains("forensic").all()
    assert "bob/022.wav" in (enrolled.results / "report.html").read_text()


def test_unknown_recordings_rank_the_same_in_batches(enrolled, tmp_path):
    write_sentences(tmp_path, count=3, seed=2)
    for path in tmp_path.glob("sentences/bob/*.wav"):
        if path.stem != "001":  # that name is in both folders
            path.rename(path.with_stem(f"b{path.stem}"))
    study = {
        "voices": str(enrolled.results / "identification/voices.npz"),
        "unknown": {"audio": "sentences/{who}/{name}.wav"},
    }
    run = Run(tmp_path, {"identification": study}, copy_workflow(tmp_path / "code"))
    run()
    whole, grids = run.tables(), set(run.results.rglob("*.TextGrid"))
    plan = run.workflow / "phonovar/pipeline/plan.py"
    plan.write_text(plan.read_text() + "\nBATCH_RECORDINGS = 2\n")
    assert {job for job in run.jobs() if "compare" in job} == {
        f"compare_unknown/batch-{number}" for number in (1, 2, 3)
    }
    for name in ("unknown/ranking.csv", "unknown/phones.csv"):
        assert sorted(run.tables()[name].splitlines()) == sorted(whole[name].splitlines())
    assert len(grids) == 6 and set(run.results.rglob("*.TextGrid")) == grids


def test_the_test_sets_change_no_model_and_no_choice(enrolled):
    def learnt():
        files = enrolled.results.glob("work/identification/models/*/*.npz")
        arrays = {(f, k): v.tobytes() for f in files for k, v in np.load(f).items()}
        return arrays, enrolled.tables()["identification/proposal/choices.csv"]

    before, scores = learnt(), enrolled.tables()["identification/enhanced/scores.csv"]
    # Other audio in both test sets, and under the other speaker's name.
    write_sentences(enrolled.folder / "other", count=20, seed=1)
    for number in [*range(6, 11), *range(16, 21)]:
        for source, target in (("ann", "bob"), ("bob", "ann")):
            for path in (enrolled.folder / "other/sentences" / source).glob(f"{number:03}.*"):
                shutil.copy(path, enrolled.folder / "sentences" / target)
    enrolled("proposal", "enhanced")
    assert enrolled.tables()["identification/enhanced/scores.csv"] != scores
    assert len(before[0]) > 50 and learnt() == before


def test_the_check_covers_unknown_recordings_and_their_ranking_goes_with_them(enrolled):
    (enrolled.folder / "new/sentences/ann/022.lab").write_text("9.0 9.5 AA")
    assert "unknown speakers has 1 problem" in enrolled("check", fails=True)
    del enrolled.config["identification"]["unknown"]
    enrolled("enhanced")
    assert not (enrolled.results / "unknown/ranking.csv").exists()
