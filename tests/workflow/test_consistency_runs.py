"""Consistency as users reach it: long files, corrected cuts, groups and sessions."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import parselmouth
import pytest
from parselmouth.praat import call
from runs import Run

import phonovar as pv
from phonovar.corpus.demo.design import RATE
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.recordings import Recording
from phonovar.formats.audio import write_audio
from phonovar.formats.textgrid import Interval, format_textgrid
from phonovar.pipeline.plan import WORD_JOBS
from phonovar.settings import study_settings
from phonovar.variance.settings import token_settings
from phonovar.variance.tokens import analyse_tokens

LONG = {"audio": "rec/{speaker}_{word}.wav", "split": "pauses"}
pytestmark = pytest.mark.filterwarnings("ignore:Left out")


def write_takes(path, speaker, words):
    """One file of takes with pauses between; its word and phone tiers."""
    pieces, tiers, time = [], {"words": [], "phones": []}, 0.0
    for take, word in enumerate(words):
        samples, phones = Speaker(speaker).word(Recording("", speaker, word, "1"), take)
        pieces += [samples, np.random.default_rng(take).normal(0, 6, RATE // 2)]
        spoken = [Interval(time + a, time + b, name) for a, b, name in phones if name != "SIL"]
        tiers["phones"] += spoken
        tiers["words"].append(Interval(spoken[0].start, spoken[-1].end, word))
        time += len(samples) / RATE + 0.5
    write_audio(path, np.concatenate(pieces), RATE)
    Path(path).with_suffix(".TextGrid").write_text(format_textgrid(tiers, time))


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rec")
    write_takes(folder / "ann_how.wav", "ann", ["how"] * 3 + ["we"] + ["how"] * 4)
    write_takes(folder / "bob_how.wav", "bob", ["how"] * 6)
    write_audio(folder / "cy_how.wav", 3000 * np.sin(np.arange(4 * RATE) / 9), RATE)
    return folder


@pytest.fixture(autouse=True)
def folder(recordings, tmp_path, monkeypatch):
    shutil.copytree(recordings, tmp_path / "rec")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def cut(mapping=LONG, speaker="bob", **changes):
    """As a job of the workflow cuts one speaker."""
    settings = study_settings("variance", "test", **changes)
    corpus = pv.read_corpus(**mapping).select("variance", settings)
    chosen = token_settings(settings, mapping, corpus.rate, "cuts")
    return analyse_tokens(corpus.speakers[speaker], chosen)


def in_praat(path, *commands):
    grid = parselmouth.read(str(path))
    for command in commands:
        call(grid, *command)
    grid.save(str(path))


def test_a_run_from_long_files_to_a_corrected_cut(folder):
    Path("speakers.csv").write_text("speaker,clinic\nann,north\nbob,south\ncy,south\n")
    config = {"variance": {"corpus": LONG, "contrast": "clinic"}, "speaker_table": "speakers.csv"}
    run = Run(folder, config)
    printed = run("check", "consistency")
    assert "no pauses between takes were found (1): rec/cy_how.wav" in printed
    assert re.search(r"broken recording.*: rec/ann_how.wav at 4\.", printed)
    assert "two speakers in each group" in printed
    tables = {
        name: run.table(f"variance/consistency/{name}.csv")
        for name in ("tokens", "states", "frames")
    }
    assert tables["tokens"].outlier[3] and tables["tokens"].distance.argmax() == 3
    result = pv.consistency(pv.read_corpus(**LONG))
    assert list(result.cells.tokens) == [8, 6, 0]
    assert list(tables["tokens"].distance) == list(result.tokens.distance)

    states, frames = (tables[name].query("speaker == 'bob'") for name in ("states", "frames"))
    paper = pv.separate_variance(pv.read_corpus(**LONG)).repetition_variance[1]
    assert np.average(states.repetition_variance, weights=states.frames) == pytest.approx(
        paper, 1e-4
    )
    by_state = frames.filter(regex=r"c\d").groupby(frames.state).var(ddof=0).sum(axis=1)
    assert list(by_state) == pytest.approx(list(states.repetition_variance), abs=1e-3)

    assert "Nothing to be done" in run("consistency", "--dry-run")
    grid = run.results / "variance/cuts/ann/ann_how.TextGrid"
    in_praat(grid, ("Set interval text", 1, 8, ""))
    corrected = grid.read_bytes()
    assert run.jobs("check") & {"token_features/ann", "token_features/bob"} == {
        "token_features/ann"
    }
    assert (run.table("variance/tokens.csv").speaker == "ann").sum() == 7
    assert grid.read_bytes() == corrected


def test_a_correction_is_used_as_it_stands_and_moves_nothing_else():
    before, _ = cut()
    grid, (start, end) = before[0].textgrid, before[1].span
    moved = [("Insert boundary", 2, end - 0.05), ("Set interval text", 2, 5, "")]
    in_praat(grid, *moved, ("Set interval text", 1, 6, "cough"), ("Set interval text", 2, 9, ""))
    after, _ = cut(vocalic={"floor_db": 25.5})
    assert after[1].span == pytest.approx((start, end - 0.05))
    assert "another label" in after[2].left_out
    assert after[3].span == pytest.approx(before[3].span, abs=0.03)
    assert [(t.word, t.span) for t in after[4:]] == [(t.word, t.span) for t in before[4:]]
    library = pv.consistency(pv.read_corpus(**LONG), cuts="cuts", speakers=["bob"]).tokens
    assert library.corrected.all() and library.vocalic_end[1] == after[1].span[1]
    write_takes("rec/bob_how.wav", "bob", ["how"] * 5)
    assert "its audio has changed" in cut()[1].findings[0].what


def test_a_cut_keeps_its_place_whichever_words_are_chosen():
    for word in ("we", "how"):
        Path("w/bob", word).mkdir(parents=True)
        write_takes(f"w/bob/{word}/1.wav", "bob", [word])
    mapping = {"audio": "w/{speaker}/{word}/{take}.wav"}
    assert [t.textgrid for t in cut(mapping)[0]] == [
        f"cuts/bob/{w}/1.TextGrid" for w in ("how", "we")
    ]
    in_praat("cuts/bob/we/1.TextGrid", ("Set interval text", 1, 2, ""))
    assert "not marked" in cut(mapping, words=["we"])[0][0].left_out
    in_praat("cuts/bob/we/1.TextGrid", ("Remove tier", 2))
    assert "needs its tiers word and vocalic" in cut(mapping)[1].findings[0].what


def test_max_tokens_counts_the_takes_that_are_found():
    tokens, reading = cut(max_tokens=4)
    assert [token.recording.take for token in tokens] == ["1", "2", "3", "4"]
    assert ("left out", "tokens past max_tokens", "bob how", 2) in reading.findings


def test_many_takes_do_not_pass_for_one_token():
    with pytest.raises(pv.InputError, match=r"bob_how.wav: .* several takes; set split: pauses"):
        pv.consistency(pv.read_corpus(audio=LONG["audio"]))


def test_labelled_sessions_give_phones_and_changes():
    write_takes("rec/bob_late.wav", "bobby", ["how"] * 5 + ["we"])
    paths = {"audio": "rec/{speaker}_{session}.wav", "labels": "rec/{speaker}_{session}.TextGrid"}
    result = pv.consistency(
        pv.read_corpus(**paths, spans="word"), contrast="session", speakers=["bob"]
    )
    assert list(result.phones.phone) == ["HH", "AW"] * 2
    assert list(result.changes.words) == [1]
    assert result.cells.note.iloc[-1].startswith("fewer than 3 usable takes")
    assert pd.isna(result.contrasts.p_value[0])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"contrast": "age", "speaker_table": "speakers.csv"}, "no column age"),
        ({"contrast": "age"}, "no speaker_table"),
        ({"contrast": "session"}, "not every token has a session"),
        ({"speakers": ["cy"]}, "no token is usable: file in which no pauses"),
    ],
)
def test_what_cannot_be_done_is_refused(settings, message):
    Path("speakers.csv").write_text("speaker,group\nann,a\nbob,b\n")
    with pytest.raises(pv.InputError, match=message):
        pv.consistency(pv.read_corpus(**LONG), **settings)


def test_real_takes_are_cut_alike_and_their_speakers_told_apart(shared):
    corpus = pv.read_corpus(audio=f"{shared}/corpora/words/{{speaker}}/{{word}}_{{take}}.flac")
    result = pv.consistency(corpus, words=["open"], speakers=["s01", "s05", "s13", "s25"])
    lengths = result.tokens.vocalic_end - result.tokens.vocalic_start
    ratios = lengths / lengths.groupby(result.tokens.speaker).transform("median")
    assert ratios.between(2 / 3, 3 / 2).mean() > 0.9
    assert result.cells.low[0] > result.cells.high[1]


def test_many_words_share_jobs_and_get_the_librarys_results(tmp_path):
    recording, corpus = Recording("", "ann", "we"), {"audio": "many/{speaker}/{word}_{take}.wav"}
    for take in range(3 * (WORD_JOBS + 1)):
        samples = Speaker("ann").word(recording, take)[0]
        write_audio(tmp_path / f"many/ann/w{take // 3}_{take % 3}.wav", samples, RATE)
    run = Run(tmp_path, {"variance": {"corpus": corpus}})
    grown = [job for job in run.jobs("results/study/variance/cells.csv") if job.startswith("grow")]
    assert 1 < len(grown) <= WORD_JOBS
    expected = pv.separate_variance(pv.read_corpus(audio=f"{tmp_path}/{corpus['audio']}"))
    found = run.table("variance/cells.csv")
    assert found.word.tolist() == expected.word.tolist() and len(found) > WORD_JOBS
    assert found.repetition_percent.tolist() == pytest.approx(expected.repetition_percent.tolist())
