import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from phonovar.variance.consistency.contrasts import changes_table, contrasts_table
from phonovar.variance.consistency.speakers import speaker_scores, speakers_table

ERROR = 0.04


def simulated(speakers, sessions=("1",), drift=0.0, seed=0):
    """Cells of three words, whose logs are speaker + word + session's drift + error."""
    random = np.random.default_rng(seed)
    names = [[f"s{i}" for i in range(speakers)], sessions, ["a", "b", "c"]]
    cells = pd.MultiIndex.from_product(names, names=["speaker", "session", "word"]).to_frame(False)
    truth = random.normal(4, 0.1, (speakers, 1, 1)) + np.array([-0.2, 0, 0.2])
    shape = speakers, len(sessions), 3
    logs, drifts = (
        random.normal(0, k * drift, (*shape[:2], 1)) + random.normal(0, e * ERROR, shape)
        for k, e in ((1, 1), (np.sqrt(2), 2))
    )
    values = np.exp(truth + logs).ravel()
    cells = cells.assign(variability=values, timing=values, sti=values, log_drift=drifts.ravel())
    facts = {"log_error": ERROR, "tokens": 20, "snr_db": 40.0, "bandwidth_hz": 3500.0}
    return cells.assign(truth=np.broadcast_to(np.exp(truth), shape).ravel(), **facts)


def group(cells, count=2):
    return cells.speaker.map(lambda name: f"g{int(name[1:]) % count}")


def test_a_speaker_s_score_allows_for_missing_words():
    cells = simulated(5).drop([0, 5, 6])
    fit = ols("np.log(variability) ~ 0 + speaker + C(word, Sum)", cells).fit()
    scores = speaker_scores(cells, ["speaker"], "variability")
    assert scores.to_numpy() == pytest.approx(fit.params[:5].to_numpy())


def test_a_speaker_s_interval_covers():
    cells = simulated(400)
    table, truth = speakers_table(cells), cells.truth[cells.word == "b"].to_numpy()
    assert 0.92 < ((table.low < truth) & (truth < table.high)).mean() < 0.98


def test_groups_are_compared_as_statsmodels_compares_their_speakers():
    cells = simulated(11)
    table = contrasts_table(cells, group(cells, 3), "group").query("measure == 'variability'")
    means = np.log(cells.variability).groupby([group(cells, 3), cells.speaker]).mean()
    for row in table.itertuples():
        both = CompareMeans.from_data(means[row.second], means[row.first])
        assert row.p_value == pytest.approx(both.ttest_ind(usevar="unequal")[1], abs=1e-6)
        limits = 100 * np.expm1(both.tconfint_diff(usevar="unequal"))
        assert [row.low, row.high] == pytest.approx(limits, abs=1e-5)
        t, _, free = both.ttest_ind()
        d = t * np.sqrt(1 / row.speakers_first + 1 / row.speakers_second)
        assert row.effect_size == pytest.approx(d * (1 - 3 / (4 * free - 1)), abs=1e-5)
    assert list(table.p_holm) == pytest.approx(
        multipletests(table.p_value, method="holm")[1], abs=1e-5
    )


def test_sessions_are_compared_within_speakers():
    cells = simulated(7, ["1", "2"])[:-3]
    row = contrasts_table(cells, cells.session, "session").iloc[0]
    means = np.log(cells.variability).groupby([cells.speaker, cells.session]).mean().unstack()
    p_value = DescrStatsW((means["2"] - means["1"]).dropna()).ttest_mean()[1]
    assert (row.speakers_first, row.p_value) == (6, pytest.approx(p_value, abs=1e-6))


@pytest.mark.parametrize("drift", [0, 0.05])
def test_a_speaker_who_has_not_changed_seldom_exceeds_retest_error(drift):
    cells = simulated(120, ["1", "2"], drift)
    assert changes_table(cells).exceeds_error.mean() < 0.09
    cells.loc[cells.session == "2", "variability"] *= 1.5
    assert changes_table(cells[:60]).exceeds_error.all()


@pytest.mark.parametrize(
    ("column", "said"), [("snr_db", "SNR"), ("bandwidth_hz", "bandwidth"), ("tokens", "takes")]
)
def test_unlike_recordings_are_noted(column, said):
    cells = simulated(4)
    assert contrasts_table(cells, group(cells), "group").note[0] == ""
    cells.loc[group(cells) == "g1", column] //= 2
    assert said in contrasts_table(cells, group(cells), "group").note[0]


def test_what_cannot_be_tested_says_why():
    cells = simulated(3)
    assert "two speakers in each group" in contrasts_table(cells, group(cells), "group").note[0]
    assert "nothing to compare" in contrasts_table(cells, group(cells, 1), "group").note[0]
    apart = simulated(4).query("(word == 'a') == (speaker < 's2')")
    level = (apart.word == "a").astype(str)
    assert "words in common" in contrasts_table(apart, level, "group").note[0]
