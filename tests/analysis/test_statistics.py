import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.proportion import proportion_confint
from trial_tables import trials

from phonovar.evaluation import intervals
from phonovar.evaluation.anova import repeated_measures
from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.runs import find_runs
from phonovar.segments import Segments
from phonovar.variance.quantisation import identification_draws
from phonovar.variance.reliability import held_out, session_split, variance_draws
from phonovar.variance.separation import within_variance

SIMULATIONS = 500


def coverage(results):
    """How often the interval holds the estimator's expected value."""
    estimate, low, high = np.array(results).swapaxes(0, 1)
    return ((low <= estimate.mean(axis=0)) & (estimate.mean(axis=0) <= high)).mean(axis=0)


@pytest.mark.parametrize("shape", [(5, 4), (5, 16), (12, 2)])
def test_the_anova_matches_statsmodels(shape):
    random = np.random.default_rng(0)
    scores = random.normal(size=shape) * np.arange(1, shape[1] + 1) + np.arange(shape[1])
    long = pd.DataFrame(scores).stack().rename_axis(["speaker", "model"]).reset_index(name="score")
    reference = AnovaRM(long, "score", "speaker", ["model"]).fit().anova_table.iloc[0]
    ours = repeated_measures(scores)
    assert [ours[key] for key in ("F", "df1", "df2", "p")] == pytest.approx(list(reference))

    # statsmodels has no correction; this is its definition, on orthonormal contrasts.
    contrasts = linalg.helmert(shape[1])
    values = np.linalg.eigvalsh(contrasts @ np.cov(scores.T) @ contrasts.T)
    epsilon = values.sum() ** 2 / (len(values) * (values**2).sum())
    corrected = stats.f.sf(ours["F"], epsilon * ours["df1"], epsilon * ours["df2"])
    assert [ours["epsilon"], ours["p_corrected"]] == pytest.approx([epsilon, corrected])


@pytest.mark.parametrize("count", [6, 50])
def test_intervals_on_scores_and_differences_cover(count):
    random, results = np.random.default_rng(0), []
    for seed in range(SIMULATIONS):
        sizes = random.poisson(6, (5, count))
        speaker, sentence = (
            np.repeat(index.ravel(), sizes.ravel()) for index in np.indices((5, count))
        )
        # Sentences differ, for all speakers and for each, so segments are not independent.
        ease = random.normal(1, 0.5, count) + random.normal(0, 0.7, (5, count))
        skill = ease[speaker, sentence] + random.normal(size=len(speaker))
        credits = skill[:, None] + random.normal([0, -0.3], 0.5, (len(speaker), 2)) > 0
        tests = trials(speaker, sentence=sentence)
        draws = Bootstrap(tests, 400, seed).scores(tests, credits.astype(float))
        results.append(intervals.interval(np.column_stack([draws, draws[:, 0] - draws[:, 1]])))
    covered = coverage(results)
    assert ((covered >= 0.90) & (covered <= 0.98)).all()


def planted(random, tokens=32, between=0.0):
    lengths = random.integers(20, 40, tokens)
    shape = Segments(np.empty(0), lengths)
    states = shape.times * 5 // np.repeat(lengths, lengths)
    offsets = random.normal(0, 0.6, (tokens, 4)) + between * (np.arange(tokens) % 2)[:, None]
    frames = 3.0 * states[:, None] * [1, -1, 0, 0] + offsets[shape.owners]
    return Segments(frames + random.normal(size=frames.shape), lengths), states


@pytest.mark.parametrize("count", [8, 32])
def test_intervals_on_the_share_cover(count):
    random, results = np.random.default_rng(0), []
    for _ in range(SIMULATIONS):
        tokens, states = planted(random, count)
        weights = intervals.resampling_weights(len(tokens), 400, random)
        overall, within = variance_draws(tokens, states, weights).sum(axis=2).T
        results.append(intervals.interval(intervals.widened(within / overall, count)))
    covered = coverage(results)
    assert 0.90 <= covered <= 0.98


def test_widened_draws_of_a_mean_give_students_interval():
    random = np.random.default_rng(0)
    values = stats.norm.ppf(np.linspace(0.05, 0.95, 10))
    draws = intervals.resampling_weights(10, 20_000, random) @ values / 10
    assert intervals.interval(intervals.widened(draws, 10))[1:] == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval(), rel=0.03
    )
    assert np.isnan(intervals.widened(draws, 1)[1:]).all()


def test_a_draw_is_the_variance_of_the_resampled_tokens():
    tokens, states = planted(np.random.default_rng(1), tokens=4)
    drawn = tokens.take(chosen := np.array([0, 0, 2, 3]))
    drawn_states = Segments(states, tokens.lengths).take(chosen).frames
    expected = [drawn.frames.var(axis=0), within_variance(drawn.frames, drawn_states)]
    assert np.allclose(variance_draws(tokens, states, np.array([[2.0, 0, 1, 1]]))[0], expected)


def test_held_out_tokens_give_the_planted_share():
    tokens, _ = planted(np.random.default_rng(2))
    share = 100 * 4 * 1.36 / (4 * 1.36 + 2 * 9 * 2)
    assert held_out(tokens, 5, "uniform")["held_out_percent"] == pytest.approx(share, abs=2)


def test_a_planted_session_effect_stands_out_from_chance():
    random, sessions = np.random.default_rng(3), np.array(["a", "b"] * 16)
    split = session_split(*planted(random, between=2), sessions, random)
    assert split["between_sessions_percent"] == pytest.approx(100 / 2.36, abs=6)
    assert split["between_shuffled_percent"] < 6
    assert session_split(*planted(random), np.array([""] * 32), random) == {}


def test_only_codeword_variances_tell_speakers_who_differ_in_nothing_else():
    random, speakers = np.random.default_rng(4), []
    for spreads in ([0.3, 2], [2, 0.3]):
        side = np.arange(2000) % 2
        frames = (
            6.0 * side[:, None] + random.normal(size=(2000, 3)) * np.take(spreads, side)[:, None]
        )
        speakers.append((Segments(frames, np.full(20, 100)), np.array(["w"] * 20)))
    draws, count = identification_draws(speakers, 2, 50, 0)
    euclidean, overall, own = draws[0, 0]
    assert count == 2 and own > 0.9 and max(euclidean, overall) < 0.6


def test_the_closed_form_intervals_match_libraries():
    assert intervals.proportion(np.arange(24) < 19)[1:] == pytest.approx(
        proportion_confint(19, 24, method="wilson")
    )
    values = np.array([1.0, 2, 4, 8])
    assert intervals.mean(values)[1:] == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )


def test_runs_are_one_speakers_consecutive_segments_of_about_the_amount():
    speaker, seconds = (
        np.repeat([0, 1], [5, 3]),
        np.array([0.1, 0.1, 0.5, 0.2, 0.1, 0.1, 0.06, 0.05]),
    )
    runs = find_runs(trials(speaker, seconds), 0.2)
    assert (runs.members.tolist(), runs.sizes.tolist()) == ([0, 1, 3, 5, 6, 7], [2, 1, 3])
