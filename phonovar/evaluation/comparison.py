"""Whole systems side by side: on single segments, and as the amount of speech grows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from phonovar.evaluation.bootstrap import Bootstrap
from phonovar.evaluation.decisions import decide, evidence
from phonovar.evaluation.intervals import interval
from phonovar.evaluation.results import Results
from phonovar.evaluation.runs import AMOUNTS, find_runs, run_sums
from phonovar.evaluation.trials import Trials


def comparison_table(results: Results, bootstrap: Bootstrap) -> pd.DataFrame:
    """Each system's error in each class and on average, and its gain over the first system."""
    classes = results.by_class.items()
    draws = {bpc: bootstrap.scores(own.tests, own.decisions.credit) for bpc, own in classes}
    draws["mean"] = np.mean(list(draws.values()), axis=0)
    tables = []
    for bpc, scores in draws.items():
        values = [
            *interval(1 - scores).within(0, 1),
            *interval(scores - scores[:, :1]).within(-1, 1),
        ]
        columns = dict(zip("error low high gain gain_low gain_high".split(), values, strict=True))
        tables.append(pd.DataFrame({"bpc": bpc, "system": results.systems, **columns}))
    return pd.concat(tables).round(6)


def evidence_table(
    tests: Trials, systems: Iterable[tuple[str, np.ndarray]], bootstrap: Bootstrap
) -> pd.DataFrame:
    """The score when the evidence of consecutive segments is added up."""
    enrolled = tests.enrolled[tests.replication - 1]
    runs = {amount: found for amount in AMOUNTS if len((found := find_runs(tests, amount)).sizes)}
    rows = []
    for system, scores in systems:
        relative = evidence(scores)
        # A class without models says nothing for anyone.
        relative[enrolled & np.isinf(relative).all(axis=1, keepdims=True)] = 0
        for amount, found in runs.items():
            trials = tests.take(found.firsts)
            credit = decide(run_sums(relative, found), trials.speaker).credit
            score = interval(bootstrap.scores(trials, credit[:, None])[:, 0]).within(0, 1)
            rows.append([system, amount, len(trials), *score])
    return pd.DataFrame(rows, columns="system seconds trials score low high".split()).round(6)
