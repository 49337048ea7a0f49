"""The second paper's repeated-measures analysis of variance, with speakers as subjects."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from phonovar.evaluation.results import Results
from phonovar.evaluation.scores import speaker_means
from phonovar.evaluation.trials import Trials
from phonovar.models.topology import STRUCTURES

COLUMNS = "bpc effect speakers levels F df1 df2 p epsilon p_corrected".split()


def repeated_measures(scores: np.ndarray) -> dict[str, float]:
    """One-way, on (subjects, treatments), with the Greenhouse-Geisser correction."""
    subjects, levels = scores.shape
    centred = scores - scores.mean(axis=1, keepdims=True)
    residuals = centred - centred.mean(axis=0)
    df1, df2 = levels - 1, (levels - 1) * (subjects - 1)
    error = (residuals**2).sum()
    if error < 1e-20:
        return {"df1": df1, "df2": df2}
    f = subjects * (centred.mean(axis=0) ** 2).sum() / df1 / (error / df2)
    epsilon = error**2 / (df1 * ((residuals.T @ residuals) ** 2).sum())
    p, corrected = fdtrc(df1, df2, f), fdtrc(epsilon * df1, epsilon * df2, f)
    return {"F": f, "df1": df1, "df2": df2, "p": p, "epsilon": epsilon, "p_corrected": corrected}


def anova_table(results: Results) -> pd.DataFrame:
    rows = [
        {"bpc": bpc, **row}
        for bpc, own in results.by_class.items()
        for row in _effects(own.tests, own.decisions.credit, own.systems)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _effects(tests: Trials, credits: np.ndarray, models: list[str]) -> Iterator[dict[str, Any]]:
    """Between the structures' means, and between the types within each structure."""
    speakers = np.unique(tests.speaker)
    if len(speakers) < 2:
        return
    # Each speaker's score in each replication, and then its mean over the replications.
    pair = 2 * tests.speaker + tests.replication - 1
    means, owner = np.array(list(speaker_means(credits, pair))), np.unique(pair) // 2
    scores = np.array([means[owner == speaker].mean(axis=0) for speaker in speakers])
    trained = ~np.isnan(scores).any(axis=0)
    members = {s: trained & np.char.startswith(models, s) for s in STRUCTURES}
    groups = {f"type within {s}": scores[:, own] for s, own in members.items() if own.any()}
    means = np.array([group.mean(axis=1) for group in groups.values()]).reshape(-1, len(speakers))
    for effect, table in {"structure": means.T, **groups}.items():
        if table.shape[1] > 1:
            shape = {"effect": effect, "speakers": len(speakers), "levels": table.shape[1]}
            yield shape | repeated_measures(table)
