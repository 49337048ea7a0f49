"""Scores and paired differences with their intervals, and the best type of each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from phonovar.identification.bootstrap import Bootstrap
from phonovar.identification.results import ClassResult
from phonovar.identification.scores import (
    DURATIONS,
    duration_limits,
    duration_spans,
    members,
    score_rows,
)
from phonovar.identification.trials import Trials
from phonovar.intervals import interval


@dataclass(frozen=True)
class ScoreDraws:
    """What the claims are judged on. A type without a score in every replication has NaN."""

    classes: np.ndarray
    models: np.ndarray
    draws: np.ndarray  # (classes, DURATIONS, 1 + resamples, models)
    brief: np.ndarray  # (classes,): the share of SHORT segments with under three frames


def score_draws(results: list[ClassResult], resamples: int, seed: int) -> ScoreDraws:
    bootstrap = Bootstrap(Trials.join([result.tests for result in results]), resamples, seed)
    draws, brief = [], []
    for result in results:
        chosen, credits = [members(result.durations, d) for d in DURATIONS], result.credits
        draws.append([bootstrap.scores(result.tests.take(own), credits[own]) for own in chosen])
        short = result.frames[result.durations == "SHORT"]
        brief.append(np.mean(short < 3) if len(short) else 0)
    classes, models = [result.bpc for result in results], list(results[0].decisions)
    return ScoreDraws(np.array(classes), np.array(models), np.array(draws), np.array(brief))


def interval_table(scores: ScoreDraws) -> pd.DataFrame:
    tables = [
        pd.DataFrame({"bpc": bpc, "model": scores.models, "duration": duration}).assign(
            **dict(zip(("score", "low", "high"), interval(draws).within(0, 1), strict=True))
        )
        for bpc, duration, draws in _each(scores)
    ]
    return pd.concat(tables).round(6)


def difference_table(scores: ScoreDraws) -> pd.DataFrame:
    """Every pair of types. Each interval stands alone: none allows for the number of pairs."""
    tables = [pd.DataFrame(columns="bpc duration model rival difference low high".split())]
    for bpc, duration, draws in _each(scores):
        for i, model in enumerate(scores.models[:-1]):
            estimate, low, high = interval(draws[:, i, None] - draws[:, i + 1 :]).within(-1, 1)
            names = {
                "bpc": bpc,
                "duration": duration,
                "model": model,
                "rival": scores.models[i + 1 :],
            }
            tables.append(pd.DataFrame(names | {"difference": estimate, "low": low, "high": high}))
    return pd.concat(tables[1:] or tables).round(6)


def best_table(
    results: list[ClassResult], intervals: pd.DataFrame, threshold: float
) -> pd.DataFrame:
    rows = []
    for result in results:
        tests = result.tests
        limits = [
            duration_limits(tests.seconds[tests.replication == r], threshold)
            for r in tests.replications
        ]
        spans = duration_spans(*np.mean(limits, axis=0))
        for duration in DURATIONS:
            row: dict[str, Any] = {"bpc": result.bpc, "duration": duration}
            row["from_seconds"], row["to_seconds"] = spans.get(duration, (0, np.nan))
            own = intervals[(intervals.bpc == result.bpc) & (intervals.duration == duration)]
            if own.score.notna().any():
                row |= own.iloc[own.score.argmax()].to_dict()
                decisions = result.decisions[row["model"]]
                scored = pd.DataFrame(score_rows(tests, result.durations, duration, decisions))
                row |= scored[["reliability", "coverage"]].mean().to_dict()
            rows.append(row)
    columns = "bpc duration from_seconds to_seconds model score low high reliability coverage"
    return pd.DataFrame(rows, columns=columns.split()).replace(np.inf, np.nan).round(6)


def _each(scores: ScoreDraws) -> Iterator[tuple[str, str, np.ndarray]]:
    for bpc, by_duration in zip(scores.classes, scores.draws, strict=True):
        for duration, draws in zip(DURATIONS, by_duration, strict=True):
            yield bpc, duration, draws
