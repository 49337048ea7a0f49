"""Across the sessions of real speakers, without labels."""

import numpy as np
import pytest
from scipy.signal import butter, sosfilt

import phonovar as pv

pytestmark = pytest.mark.filterwarnings("ignore:Left out")

KNOWN = {"61": "70968", "121": "121726", "1320": "122612"}
NEW = {"61": "61/70970", "121": "121/127105", "1320": "1320/122617", None: "5105/28240"}


def enrolled(shared, names=tuple(KNOWN), **settings):
    corpus = pv.read_corpus("librispeech", data_dir=shared / "corpora")
    table = corpus.recordings
    first = table[table.speaker.map(KNOWN) == table.session].groupby("speaker").head(9)
    others = table.audio[table.speaker.isin(names)].drop(first.index, errors="ignore").tolist()
    return pv.enrol(corpus, speakers=names, exclude=others, **settings)


@pytest.fixture(scope="module")
def voices(shared):
    return enrolled(shared)


def speech(shared, name):
    paths = sorted((shared / "corpora/librispeech/enrolled" / NEW[name]).glob("*.flac"))
    return np.concatenate([pv.read_audio(path).samples for path in paths[:2]])[:96_000]


CHANGES = {
    "full band": lambda x: x,
    "telephone band": lambda x: sosfilt(butter(6, [300, 3400], "band", fs=16000, output="sos"), x),
    "full band, noise at about 17 dB": lambda x: (
        x + np.random.default_rng(0).normal(0, x.std() / 6, len(x))
    ),
}


@pytest.mark.parametrize("condition", CHANGES)
@pytest.mark.parametrize("name", NEW)
def test_the_condition_is_matched_and_a_stranger_is_told(shared, voices, name, condition):
    best = voices.compare(pv.Audio(CHANGES[condition](speech(shared, name)), 16000)).iloc[0]
    assert best.condition == condition
    if name:
        assert best.speaker == name and (best.log10_lr > 0 or condition != "full band")
    else:
        assert best.posterior < 0.9


def test_one_known_speaker_is_enough(shared):
    alone = enrolled(shared, ["1320"])
    ratios = {n: alone.compare(pv.Audio(speech(shared, n), 16000)).log10_lr[0] for n in NEW}
    assert ratios.pop("1320") > 1 and max(ratios.values()) < 0


@pytest.mark.embedding
def test_resemblyzer_is_fused_and_saved(shared, voices, tmp_path):
    pytest.importorskip("resemblyzer")
    enrolled(shared, embedding="resemblyzer").save(tmp_path / "voices.npz")
    fused = pv.load_voices(tmp_path / "voices.npz")
    for name in NEW:
        audio = pv.Audio(speech(shared, name), 16000)
        best = fused.compare(audio).iloc[0]
        assert best.log10_lr != voices.compare(audio).log10_lr[0]
        assert (best.speaker == name and best.log10_lr > 0) if name else best.stranger > 0.5
