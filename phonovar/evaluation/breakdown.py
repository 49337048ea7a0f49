"""Below the score: each segment's decision, confusions and phones."""

import numpy as np
import pandas as pd

from phonovar.evaluation.results import Results
from phonovar.evaluation.scores import balanced


def tables(results: Results) -> dict[str, pd.DataFrame]:
    """Each of the three tables, class after class."""
    makers = {"decisions": decision_table, "confusions": confusion_table, "phones": phone_table}
    return {
        name: pd.concat({bpc: make(own) for bpc, own in results.by_class.items()}, names=["bpc"])
        .reset_index("bpc")
        .reset_index(drop=True)
        for name, make in makers.items()
    }


def decision_table(results: Results) -> pd.DataFrame:
    """A row for each test segment, and a column for each type with the speaker it decided on."""
    tests = results.tests
    # NO_MODEL and TIE count back from the end.
    names = np.array([*tests.speakers.tolist(), "(no model)", "(tie)"], object)
    segments = {
        "replication": tests.replication,
        "speaker": names[tests.speaker],
        "sentence": tests.sentences[tests.sentence],
        "session": tests.sessions[tests.session],
        "start": tests.start,
        "end": tests.end,
        "phone": tests.phone,
        "duration": results.durations,
    }
    decided = zip(results.systems, names[results.decisions.decided].T, strict=True)
    return pd.DataFrame(segments | dict(decided))


def confusion_table(results: Results) -> pd.DataFrame:
    """Both replications together. Ties are in the speaker's total, but in no row."""
    tests, count, tables = results.tests, len(results.tests.speakers), []
    for i, model in enumerate(results.systems):
        decided, scored = results.decisions.decided[:, i], ~np.isnan(results.decisions.credit[:, i])
        pairs = (tests.speaker * count + decided)[decided >= 0]
        pairs, segments = np.unique(pairs, return_counts=True)
        speaker, decided = np.divmod(pairs, count)
        totals = np.bincount(tests.speaker[scored], minlength=count)
        names = {"speaker": tests.speakers[speaker], "decided": tests.speakers[decided]}
        counts = {"segments": segments, "percent": (100 * segments / totals[speaker]).round(3)}
        tables.append(pd.DataFrame({"model": model} | names | counts))
    return pd.concat(tables)


def phone_table(results: Results) -> pd.DataFrame:
    """Each phone's score under its class's models, over both replications."""
    tests, rows = results.tests, list[tuple]()
    for phone in np.unique(tests.phone):
        credits = results.decisions.credit[own := tests.phone == phone]
        counts, scores = (~np.isnan(credits)).sum(axis=0), balanced(credits, tests.speaker[own])
        rows += zip(results.systems, [phone] * len(counts), counts, scores.round(6), strict=True)
    return pd.DataFrame(rows, columns=["model", "phone", "segments", "score"])
