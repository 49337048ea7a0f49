"""Whole systems side by side: on single segments, and as the amount of speech grows."""

import numpy as np
import pandas as pd

from phonovar.identification.bootstrap import Bootstrap
from phonovar.identification.decisions import decide, evidence
from phonovar.identification.runs import AMOUNTS, find_runs, run_sums
from phonovar.identification.score_tables import score_table
from phonovar.identification.scores import DURATIONS, duration_classes, score_rows
from phonovar.identification.store import Systems
from phonovar.identification.trials import Trials
from phonovar.intervals import interval


def system_table(tests: dict[str, Trials], systems: Systems, threshold: float) -> pd.DataFrame:
    """As scores.csv, with the system in place of the model."""
    rows = []
    for bpc, own in tests.items():
        classes = duration_classes(own, threshold)
        for system, scores in systems.items():
            decisions = decide(scores[bpc], own.speaker)
            for duration in DURATIONS:
                scored = score_rows(own, classes, duration, decisions)
                rows += [{"bpc": bpc, "model": system, **row} for row in scored]
    return score_table(rows)


def comparison_table(
    tests: dict[str, Trials], systems: Systems, bootstrap: Bootstrap
) -> pd.DataFrame:
    """Each system's error in each class and on average, and its gain over the first system."""
    draws = {}
    for bpc, own in tests.items():
        credits = [decide(scores[bpc], own.speaker).credit for scores in systems.values()]
        draws[bpc] = bootstrap.scores(own, np.column_stack(credits))
    draws["mean"] = np.mean(list(draws.values()), axis=0)
    tables = []
    for bpc, scores in draws.items():
        values = [
            *interval(1 - scores).within(0, 1),
            *interval(scores - scores[:, :1]).within(-1, 1),
        ]
        columns = dict(zip("error low high gain gain_low gain_high".split(), values, strict=True))
        tables.append(pd.DataFrame({"bpc": bpc, "system": list(systems), **columns}))
    return pd.concat(tables).round(6)


def evidence_table(
    tests: dict[str, Trials], systems: Systems, bootstrap: Bootstrap
) -> pd.DataFrame:
    """The score when the evidence of consecutive segments is added up."""
    joined = Trials.join(list(tests.values()))
    enrolled = joined.enrolled[joined.replication - 1]
    runs = {amount: found for amount in AMOUNTS if len((found := find_runs(joined, amount)).sizes)}
    rows = []
    for system, scores in systems.items():
        relative = evidence(np.concatenate([scores[bpc] for bpc in tests]))
        # A class without models says nothing for anyone.
        relative[enrolled & np.isinf(relative).all(axis=1, keepdims=True)] = 0
        for amount, found in runs.items():
            trials = joined.take(found.firsts)
            credit = decide(run_sums(relative, found), trials.speaker).credit
            score = interval(bootstrap.scores(trials, credit[:, None])[:, 0]).within(0, 1)
            rows.append([system, amount, len(trials), *score])
    return pd.DataFrame(rows, columns="system seconds trials score low high".split()).round(6)
