"""Scores and paired differences with their intervals, and the best type of each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.intervals import interval
from phonovar.evaluation.results import Results
from phonovar.evaluation.score_rows import score_rows
from phonovar.evaluation.scores import DURATIONS, duration_limits, duration_spans


@dataclass(frozen=True)
class ScoreDraws:
    """What the claims are judged on. A type without a score in every replication has NaN."""

    classes: np.ndarray
    models: np.ndarray
    draws: np.ndarray  # (classes, DURATIONS, 1 + resamples, models)
    brief: np.ndarray  # (classes,): the share of SHORT segments with under three frames


def score_draws(results: Results, resamples: int, seed: int) -> ScoreDraws:
    bootstrap = Bootstrap(results.tests, resamples, seed)
    draws, brief = [], []
    for in_class in results.by_class.values():
        parts = map(in_class.of_duration, DURATIONS)
        draws.append([bootstrap.scores(own.tests, own.decisions.credit) for own in parts])
        short = in_class.tests.frames[in_class.durations == "SHORT"]
        brief.append(np.mean(short < 3) if len(short) else 0)
    return ScoreDraws(results.tests.classes, *map(np.array, (results.systems, draws, brief)))


def interval_table(scores: ScoreDraws) -> pd.DataFrame:
    tables = [
        pd.DataFrame({"bpc": bpc, "model": scores.models, "duration": duration}).assign(
            **dict(zip(("score", "low", "high"), interval(draws).within(0, 1), strict=True))
        )
        for bpc, duration, draws in _each(scores)
    ]
    return pd.concat(tables).round(6)


def replication_intervals(results: Results, resamples: int, seed: int) -> pd.DataFrame:
    """`low` and `high` for each row of scores.csv."""
    tables = [
        interval_table(score_draws(own, resamples, seed)).assign(replication=replication)
        for replication, own in results.by_replication()
    ]
    return pd.concat(tables).drop(columns="score")


def difference_table(scores: ScoreDraws) -> pd.DataFrame:
    """Every pair of types. Each interval stands alone: none allows for the number of pairs."""
    first, second = np.triu_indices(len(scores.models), 1)
    tables = []
    for bpc, duration, draws in _each(scores):
        # A type at a time, as all pairs at once would grow with the square of their number.
        parts = [interval(draws[:, i, None] - draws[:, i + 1 :]) for i in range(draws.shape[1])]
        values = np.hstack([part.within(-1, 1) for part in parts])
        names = {"model": scores.models[first], "rival": scores.models[second]}
        figures = dict(zip(("difference", "low", "high"), values, strict=True))
        tables.append(pd.DataFrame({"bpc": bpc, "duration": duration} | names | figures))
    return pd.concat(tables).round(6)


def best_table(results: Results, intervals: pd.DataFrame, threshold: float) -> pd.DataFrame:
    scored = pd.DataFrame(
        [row for duration in DURATIONS for row in score_rows(results, duration)],
        columns=["bpc", "duration", "model", "reliability", "coverage"],
    )
    means = scored.groupby(["bpc", "duration", "model"]).mean()
    rows = []
    for bpc, in_class in results.by_class.items():
        parts = in_class.by_replication()
        limits = [duration_limits(own.tests.seconds, threshold) for _, own in parts]
        spans = duration_spans(*np.mean(limits, axis=0))
        for duration in DURATIONS:
            row: dict[str, Any] = {"bpc": bpc, "duration": duration}
            row["from_seconds"], row["to_seconds"] = spans.get(duration, (0, np.nan))
            own = intervals[(intervals.bpc == bpc) & (intervals.duration == duration)]
            if own.score.notna().any():
                row |= own.iloc[own.score.argmax()].to_dict()
                row |= means.loc[bpc, duration, row["model"]].to_dict()
            rows.append(row)
    columns = "bpc duration from_seconds to_seconds model score low high reliability coverage"
    return pd.DataFrame(rows, columns=columns.split()).replace(np.inf, np.nan).round(6)


def _each(scores: ScoreDraws) -> Iterator[tuple[str, str, np.ndarray]]:
    for bpc, by_duration in zip(scores.classes, scores.draws, strict=True):
        for duration, draws in zip(DURATIONS, by_duration, strict=True):
            yield bpc, duration, draws
