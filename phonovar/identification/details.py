"""Below the score: each segment's decision, confusions, phones, and what training left out."""

import numpy as np
import pandas as pd

from phonovar.identification.experiment import Training
from phonovar.identification.results import ClassResult
from phonovar.identification.scores import balanced


def decision_table(result: ClassResult) -> pd.DataFrame:
    """A row for each test segment, and a column for each type with the speaker it decided on."""
    tests = result.tests
    # NO_MODEL and TIE count back from the end.
    names = np.array([*tests.speakers.tolist(), "(no model)", "(tie)"], object)
    segments = {
        "bpc": result.bpc,
        "replication": tests.replication,
        "speaker": names[tests.speaker],
        "sentence": tests.sentences[tests.sentence],
        "start": tests.start,
        "end": tests.end,
        "phone": tests.phone,
        "duration": result.durations,
    }
    return pd.DataFrame(segments | {m: names[d.decided] for m, d in result.decisions.items()})


def confusion_table(result: ClassResult) -> pd.DataFrame:
    """Both replications together. Ties are in the speaker's total, but in no row."""
    tests, count, tables = result.tests, len(result.tests.speakers), []
    for model, decisions in result.decisions.items():
        clear, scored = decisions.decided >= 0, ~np.isnan(decisions.credit)
        pairs = tests.speaker[clear] * count + decisions.decided[clear]
        pairs, segments = np.unique(pairs, return_counts=True)
        speaker, decided = np.divmod(pairs, count)
        totals = np.bincount(tests.speaker[scored], minlength=count)
        names = {"speaker": tests.speakers[speaker], "decided": tests.speakers[decided]}
        counts = {"segments": segments, "percent": (100 * segments / totals[speaker]).round(3)}
        tables.append(pd.DataFrame({"bpc": result.bpc, "model": model} | names | counts))
    return pd.concat(tables)


def phone_table(result: ClassResult) -> pd.DataFrame:
    """Each phone's score under its class's models, over both replications."""
    tests, rows = result.tests, []
    for phone in np.unique(tests.phone):
        own = tests.phone == phone
        for model, decisions in result.decisions.items():
            scored = own & ~np.isnan(decisions.credit)
            score = balanced(decisions.credit[scored], tests.speaker[scored])
            rows.append([result.bpc, model, phone, scored.sum(), round(score, 6)])
    return pd.DataFrame(rows, columns=["bpc", "model", "phone", "segments", "score"])


def training_table(result: ClassResult, accounts: dict[str, Training]) -> pd.DataFrame:
    trials = result.trials
    rows = [
        {
            "bpc": result.bpc,
            "model": model,
            "replication": r,
            "segments": np.count_nonzero(~trials.is_test & (trials.replication == r)),
            "too_short": account.too_short[r - 1],
            "too_little_data": "; ".join(trials.speakers[account.untrained[r - 1]]),
        }
        for model, account in accounts.items()
        for r in trials.replications
    ]
    return pd.DataFrame(rows)
