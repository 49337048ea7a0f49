"""Differences in consistency between groups of speakers, and between a speaker's sessions."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from phonovar.names import earlier_first
from phonovar.variance.consistency.speakers import MEASURES, sampling_error, speaker_scores

CONTRAST_COLUMNS = """contrast first second measure speakers_first speakers_second words mean_first
mean_second difference low high effect_size test p_value p_holm note""".split()
CHANGE_COLUMNS = """speaker first second words difference low high retest_error exceeds_error
note""".split()
# Differences in the recordings that are worth a warning.
SNR_DB, BANDWIDTH_RATIO, TAKES_RATIO = 6, 1.08, 1.25


def contrasts_table(
    cells: pd.DataFrame, level: pd.Series, contrast: str | None, measures: Sequence[str] = MEASURES
) -> pd.DataFrame:
    """Each pair of groups or sessions on each measure, with speakers as the unit.

    `difference` is the percentage by which the second exceeds the first.
    """
    if contrast is None:
        return pd.DataFrame(columns=CONTRAST_COLUMNS)
    cells, levels = _levelled(cells, level)
    rows = [
        {"first": first, "second": second, "measure": measure}
        | _contrast(_shared_words(cells, first, second), first, second, measure, contrast)
        for first, second in combinations(levels, 2)
        for measure in measures
    ]
    if not rows:
        rows = [{"note": f"nothing to compare: the speakers do not differ in {contrast}"}]
    table = pd.DataFrame(rows, columns=CONTRAST_COLUMNS).assign(contrast=contrast)
    table["p_holm"] = table.groupby("measure").p_value.transform(_holm)
    return table.round(6)


def changes_table(cells: pd.DataFrame) -> pd.DataFrame:
    """Each speaker's variability from one session to another, against the error of a retest."""
    if "session" not in cells:
        return pd.DataFrame(columns=CHANGE_COLUMNS)
    rows, drift = [], _drift_variance(cells)
    for speaker, own in cells.groupby("speaker", sort=False):
        own, sessions = _levelled(own, own.session)
        for first, second in combinations(sessions, 2):
            names = {"speaker": speaker, "first": first, "second": second}
            rows.append(names | _change(_shared_words(own, first, second), first, second, drift))
    table = pd.DataFrame(rows, columns=CHANGE_COLUMNS)
    return table.astype({"exceeds_error": "boolean"}).round(4)


def _levelled(cells: pd.DataFrame, level: pd.Series) -> tuple[pd.DataFrame, list[str]]:
    """The cells that have a result and a `level`, and the levels in order."""
    levels = sorted(set(level) - {""}, key=earlier_first)
    return cells.assign(level=level)[cells.variability.notna() & (level != "")], levels


def _shared_words(cells: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    cells = cells[cells.level.isin([first, second])]
    return cells[cells.groupby("word")["level"].transform("nunique") == 2]


def _contrast(
    cells: pd.DataFrame, first: str, second: str, measure: str, contrast: str
) -> dict[str, Any]:
    scores = speaker_scores(cells, ["speaker", "level"], measure).unstack()
    scores, paired = scores.reindex(columns=[first, second]), contrast == "session"
    if paired:
        scores = scores.dropna()
    a, b = scores[first].dropna(), scores[second].dropna()
    row = {"speakers_first": len(a), "speakers_second": len(b), "words": cells.word.nunique()}
    row |= {"mean_first": np.exp(a.mean()), "mean_second": np.exp(b.mean())}
    row["difference"] = _percent(b.mean() - a.mean())
    if min(len(a), len(b)) < 2:
        where = "in both sessions" if paired else "in each group"
        return row | {"note": f"no test: it needs two speakers {where}, with words in common"}
    if (b - a).std() < 1e-9 if paired else a.std() + b.std() < 1e-9:
        return row | {"note": "no test: the speakers' figures are all alike"}
    from scipy import stats  # slow to load, and many studies have no contrast

    test = stats.ttest_rel(b, a) if paired else stats.ttest_ind(b, a, equal_var=False)
    low, high = map(_percent, test.confidence_interval())
    free = len(a) + len(b) - 2
    pooled = np.sqrt(((len(a) - 1) * a.var() + (len(b) - 1) * b.var()) / free).clip(1e-9)
    return row | {
        "low": low,
        "high": high,
        "effect_size": (b.mean() - a.mean()) / pooled * (1 - 3 / (4 * free - 1)),  # Hedges' g
        "test": "paired t" if paired else "Welch t",
        "p_value": test.pvalue,
        "note": _unlike(cells, first, second),
    }


def _drift_variance(cells: pd.DataFrame) -> float:
    """How much speakers change from the first half of a session to the second, beyond chance.

    People drift without any treatment, so a retest differs by more than its takes' scatter.
    """
    excess = [
        # Each half has twice the error variance of the whole.
        own.log_drift.mean() ** 2 - (2 * sampling_error(own)[0] / len(own)) ** 2
        for _, own in cells.dropna(subset="log_drift").groupby(["speaker", "session"])
    ]
    return max(float(np.mean(excess)), 0) if excess else 0


def _change(cells: pd.DataFrame, first: str, second: str, drift: float) -> dict[str, Any]:
    if cells.empty:
        return {"words": 0, "note": "no word has three takes in both sessions"}
    logs = np.log(cells.pivot(index="word", columns="level", values="variability"))
    changes = logs[second] - logs[first]
    error, free = sampling_error(cells)
    width = stdtrit(free, 0.975) * np.sqrt((error / len(changes)) ** 2 + drift)
    return {
        "words": len(changes),
        "difference": _percent(changes.mean()),
        "low": _percent(changes.mean() - width),
        "high": _percent(changes.mean() + width),
        "retest_error": _percent(width),
        "exceeds_error": abs(changes.mean()) > width,
        "note": _unlike(cells, first, second),
    }


def _unlike(cells: pd.DataFrame, first: str, second: str) -> str:
    """How the two sides' recordings differ, if enough to matter."""
    means = cells.groupby("level")[["snr_db", "bandwidth_hz", "tokens"]].mean()
    snr, bandwidth, takes = means.loc[[first, second]].to_numpy(float).T
    differences = {
        "SNR ({:.0f} and {:.0f} dB)".format(*snr): np.ptp(snr) > SNR_DB,
        "bandwidth ({:.0f} and {:.0f} Hz)".format(*bandwidth): (
            bandwidth.max() > BANDWIDTH_RATIO * bandwidth.min()
        ),
        "number of takes ({:.0f} and {:.0f})".format(*takes): (
            takes.max() > TAKES_RATIO * takes.min()
        ),
    }
    found = [text for text, differs in differences.items() if differs]
    return "the recordings differ in " + ", ".join(found) if found else ""


def _holm(p_values: pd.Series) -> pd.Series:
    ordered = p_values.dropna().sort_values()
    return (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1).reindex(p_values.index)


def _percent(log_ratio: float) -> float:
    return 100 * np.expm1(log_ratio)
