"""Every claim's rule, driven to each verdict by made-up results."""

import re

import numpy as np
import pandas as pd
import pytest
from runs import ROOT

from phonovar.evaluation.scores import DURATIONS
from phonovar.evaluation.uncertainty import ScoreDraws
from phonovar.models.topology import ModelType
from phonovar.papers import identification, variance
from phonovar.papers.identification import PAPER_TYPES
from phonovar.papers.rules import FAILS, HOLDS, OPEN, judge
from phonovar.report.verdicts import PLACES
from phonovar.segments import CLASSES

PAPER = pd.read_csv(ROOT / "workflow/resources/paper-variance.csv")


def verdicts(claims, start):
    found = {row["verdict"] for row in judge(c for c in claims if c[0].startswith(start))}
    assert found
    return found


def score_claims(effect, noise=0.002, brief=0.5, p=1e-4, models=PAPER_TYPES):
    means = np.array([[[effect(b, d, m) for m in models] for d in DURATIONS] for b in CLASSES])
    draws = np.random.default_rng(0).normal(
        0.7 + means[:, :, None], noise, (5, 4, 200, len(models))
    )
    scores = ScoreDraws(np.array(list(CLASSES)), np.array(models), draws, np.full(5, brief))
    rows = [(bpc, f"type within {structure}", p) for bpc in CLASSES for structure in "VELS"]
    return identification.claims(
        scores, pd.DataFrame(rows, columns=["bpc", "effect", "p_corrected"])
    )


def flat(bpc, duration, model):
    return 0


def by_size(bpc, duration, model):
    return 0.02 * sum(ModelType.parse(model).components)


DIRECTED = {
    "More states": lambda b, d, m: 0.03 * ModelType.parse(m).states,
    "Components in the initial": lambda b, d, m: -0.03 * ModelType.parse(m).components[-1],
    "V1f is best": lambda b, d, m: 0.05 * (m == "V1f"),
    "A left-to-right": lambda b, d, m: 0.05 * (m[0] == "L"),
    "A type with skips": lambda b, d, m: 0.05 * (m[0] == "S" and d == "SHORT"),
    "Long segments": lambda b, d, m: 0.05 * (d == "LONG"),
    "Vowels score": lambda b, d, m: -0.05 * ["VO", "NA", "AP", "FR", "PL"].index(b),
}


@pytest.mark.parametrize("claim", DIRECTED)
def test_a_claim_that_one_thing_beats_another(claim):
    effect = DIRECTED[claim]
    assert verdicts(score_claims(effect), claim) == {HOLDS}
    assert verdicts(score_claims(lambda *key: -effect(*key)), claim) == {FAILS}
    assert verdicts(score_claims(effect, models=["V4f"]), claim) == {OPEN}


@pytest.mark.parametrize("claim", ["Structure has no", "Type has no"])
def test_a_claim_of_no_effect(claim):
    assert verdicts(score_claims(flat), claim) == {HOLDS}
    assert verdicts(score_claims(by_size), claim) == {FAILS}
    assert verdicts(score_claims(flat, noise=0.1), claim) == {OPEN}


def test_the_effect_of_type():
    assert verdicts(score_claims(by_size), "Type has an") == {HOLDS}
    assert verdicts(score_claims(flat, p=0.5), "Type has an") == {FAILS}
    assert verdicts(score_claims(flat, noise=0.1, p=0.5), "Type has an") == {OPEN}


def test_only_the_papers_types_count_and_one_rival_refutes():
    def effect(rival):
        return lambda b, d, m: {"V1f": 0.05, rival: 0.1}.get(m, 0)

    models = [*PAPER_TYPES, "V4f"]
    assert verdicts(score_claims(effect("V4f"), models=models), "V1f is") == {HOLDS}
    assert verdicts(score_claims(effect("V32"), models=models), "V1f is") == {FAILS}


def test_skips_cannot_be_tested_without_very_short_segments():
    claim = "A type with skips"
    assert verdicts(score_claims(DIRECTED[claim], brief=0), claim) == {OPEN}


def cell_claims(agree, names=""):
    """The paper's cells, with results that agree with every claim or with none."""
    random, rank, sign = np.random.default_rng(0), np.arange(len(PAPER)), 1 if agree else -1
    total = np.exp(rank / 20)
    repetition = 0.3 * np.exp(-rank / 100) if agree else 0.8 * total
    shapes = (
        random.uniform(1, 3, (len(PAPER), 1, 2, 12)) if agree else np.ones((len(PAPER), 1, 2, 12))
    )
    curves = (
        shapes
        / shapes.sum(axis=3, keepdims=True)
        * np.column_stack([total, repetition])[:, None, :, None]
    )
    draws = curves * random.lognormal(0, 0.01, (len(PAPER), 200, 2, 12))
    draws[:, :1] = curves
    cells = PAPER[["speaker", "word"]].assign(
        speaker=PAPER.speaker + names,
        stop_reason="hotelling",
        tokens=32,
        states=12 + rank // 5 if agree else 90 - rank,
        repetition_percent=35 if agree else 80,
        global_variance=total,
        kept_uniform=0.5,
        kept_distance=random.normal(0.5 + 0.1 * sign, 0.02, len(PAPER)),
        draws=pd.Series(list(draws), dtype=object),
    )
    return variance.claims(
        cells, random.normal([0.7, 0.7, 0.7 + 0.1 * sign], 0.01, (200, 2, 3)), PAPER
    )


def test_every_variance_claim_can_hold_and_fail():
    assert verdicts(cell_claims(agree=True), "") == {HOLDS}
    assert verdicts(cell_claims(agree=False), "") == {FAILS}


def test_many_pairs_are_sampled_and_the_verdict_says_so(monkeypatch):
    monkeypatch.setattr(variance, "MOST_WORD_PAIRS", 20)
    [row] = judge(c for c in cell_claims(agree=True) if c[0].endswith("between words"))
    assert row["found"].startswith("20 of 20") and "sample of 20 pairs" in row["note"]


def test_the_draws_of_many_cells_are_a_sample_that_stays_with_its_cells(monkeypatch):
    monkeypatch.setattr(variance, "MOST_CELLS", 7)
    rows = [row | {"low": 0} for row in PAPER[["speaker", "word"]].to_dict("records")]
    cells = variance.joined(PAPER, rows, (np.full((2, 2), i) for i in range(len(rows))))
    kept = cells.draws.dropna()
    assert len(kept) == 7 and cells.sampled.all()
    assert [draws[0, 0] for draws in kept] == kept.index.tolist()


def test_other_speakers_cannot_refute_the_printed_tables():
    assert verdicts(cell_claims(agree=True, names="x"), ("State counts", "Shares")) == {HOLDS}
    assert verdicts(cell_claims(agree=False, names="x"), ("State counts", "Shares")) == {OPEN}


def test_every_verdict_gives_an_interval_and_its_evidence():
    rows = [*judge(score_claims(by_size)), *judge(cell_claims(agree=True))]
    assert len(rows) == 43
    for row in rows:
        assert re.search(r"\d \(−?[\d.]+ to −?[\d.]+\)", row["found"]), row
        assert row["evidence"] in PLACES
