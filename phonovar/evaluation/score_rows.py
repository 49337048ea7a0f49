"""Score, reliability and coverage: the rows of scores.csv."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from phonovar.evaluation.results import Results
from phonovar.evaluation.scores import balanced


def score_rows(results: Results, duration: str) -> Iterator[dict[str, Any]]:
    """A row for each class, replication and system. One with no score says why."""
    for bpc, in_class in results.of_duration(duration).by_class.items():
        for replication, own in in_class.by_replication():
            tests, decisions = own.tests, own.decisions
            scores = balanced(decisions.credit, tests.speaker)
            reliabilities = scores - balanced(decisions.posterior.astype(float), tests.speaker)
            shared = {
                "bpc": bpc,
                "replication": replication,
                "duration": duration,
                "segments": len(tests),
                "chance": 1 / int(tests.enrolled[replication - 1].sum()),
                "sessions": str(tests.scope),
            }
            for i, system in enumerate(own.systems):
                if np.isnan(scores[i]):
                    note = "too little training data" if len(tests) else "no test segments"
                    yield shared | {"model": system, "note": note}
                else:
                    coverage = decisions.covered[:, i].mean()
                    figures = {"score": scores[i], "reliability": reliabilities[i]}
                    yield shared | {"model": system, "coverage": coverage, "note": "", **figures}
