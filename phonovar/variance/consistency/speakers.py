"""Each speaker's consistency over all words."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

MEASURES = ["variability", "timing", "sti"]
RECORDING = ["snr_db", "bandwidth_hz"]
PASSES = 200


def with_intervals(cells: pd.DataFrame) -> pd.DataFrame:
    """The cells with `low` and `high`: Student's interval on the log of their variability."""
    factor = np.exp(stdtrit(cells.tokens - cells.outliers - 1, 0.975) * cells.log_error)
    cells, place = cells.copy(), list(cells).index("variability") + 1
    cells.insert(place, "low", (cells.variability / factor).round(6))
    cells.insert(place + 1, "high", (cells.variability * factor).round(6))
    return cells


def speaker_scores(cells: pd.DataFrame, keys: list[str], measure: str) -> pd.Series:
    """The speakers' effects in the least-squares fit of log(measure) = speaker + word.

    So a speaker who lacks a hard word does not seem the steadier for it. With all words present
    this is the mean of the speaker's logs.
    """
    cells = cells[cells[measure] > 0]
    groups = cells.groupby(keys, sort=False)
    speaker, word = groups.ngroup().to_numpy(), pd.factorize(cells.word)[0]
    logs, effects = np.log(cells[measure].to_numpy(float)), np.zeros(len(cells))
    for _ in range(PASSES):
        scores = np.bincount(speaker, logs - effects) / np.bincount(speaker)
        by_word = np.bincount(word, logs - scores[speaker]) / np.bincount(word)
        effects = (by_word - by_word.sum() / max(len(by_word), 1))[word]
    return pd.Series(scores, groups.size().index, float)


def sampling_error(cells: pd.DataFrame) -> tuple[float, float]:
    """The standard error of the sum of the cells' log variability, had other takes been spoken,
    and Satterthwaite's degrees of freedom."""
    variances = cells.log_error.to_numpy(float).clip(1e-9) ** 2
    free = variances.sum() ** 2 / (variances**2 / (cells.tokens - 1)).sum()
    return np.sqrt(variances.sum()), free


def speakers_table(cells: pd.DataFrame) -> pd.DataFrame:
    """A row for each speaker (and session). The interval holds for these words."""
    keys = [key for key in ("speaker", "session") if key in cells]
    cells = cells.dropna(subset="variability")
    groups = cells.groupby(keys, sort=False)
    table = groups.agg(words=("word", "size"), tokens=("tokens", "sum"))
    for measure in MEASURES:
        table[measure] = np.exp(speaker_scores(cells, keys, measure))
    error, free = np.reshape([sampling_error(own) for _, own in groups], (-1, 2)).T
    factor = np.exp(stdtrit(free, 0.975) * error / table.words)
    table.insert(3, "low", table.variability / factor)
    table.insert(4, "high", table.variability * factor)
    return table.join(groups[RECORDING].median()).reset_index().round(4)
