"""The second paper's repeated-measures analysis of variance, with speakers as subjects."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from phonovar.identification.results import ClassResult
from phonovar.identification.trials import Trials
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


def anova_table(results: list[ClassResult]) -> pd.DataFrame:
    rows = [
        {"bpc": result.bpc, **row}
        for result in results
        for row in _effects(result.tests, result.credits, list(result.decisions))
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _effects(tests: Trials, credits: np.ndarray, models: list[str]) -> Iterator[dict[str, Any]]:
    """Between the structures' means, and between the types within each structure."""
    speakers = np.unique(tests.speaker)
    if len(speakers) < 2:
        return
    scores = np.array([_speaker_scores(tests, credits, speaker) for speaker in speakers])
    trained = ~np.isnan(scores).any(axis=0)
    members = {s: trained & np.char.startswith(models, s) for s in STRUCTURES}
    groups = {f"type within {s}": scores[:, own] for s, own in members.items() if own.any()}
    means = np.array([group.mean(axis=1) for group in groups.values()]).reshape(-1, len(speakers))
    for effect, table in {"structure": means.T, **groups}.items():
        if table.shape[1] > 1:
            shape = {"effect": effect, "speakers": len(speakers), "levels": table.shape[1]}
            yield shape | repeated_measures(table)


def _speaker_scores(tests: Trials, credits: np.ndarray, speaker: int) -> np.ndarray:
    own = tests.speaker == speaker
    credits, replication = credits[own], tests.replication[own]
    return np.mean([credits[replication == r].mean(axis=0) for r in np.unique(replication)], axis=0)
