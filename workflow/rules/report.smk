# The record of a run, the verdicts and the report.


PAPERS_RESULTS = {"variance": VARIANCE_RESULTS, "identification": IDENTIFICATION_RESULTS}
FURTHER_RESULTS = {
    "variance": [*RELIABILITY_RESULTS, *CONSISTENCY_RESULTS],
    "identification": [
        *STATISTICS_RESULTS,
        *SYSTEM_RESULTS,
        *VERIFICATION_RESULTS,
        *rules.enrol.output,
    ],
    "unknown": UNKNOWN_RESULTS,
}
CLAIMS_NEED = {
    "variance": {
        "cells": rules.tabulate_cells.output.cells,
        "reliability": expand(rules.reliability.output.rows, word=WORDS),
        "cell_draws": expand(rules.reliability.output.draws, word=WORDS),
        "vq": rules.quantise.output.draws,
        "paper_variance": RESOURCES / "paper-variance.csv",
    },
    "identification": {
        "score_draws": rules.uncertainty.output.draws,
        "anova": rules.uncertainty.output.anova,
    },
}


rule record_settings:
    input:
        RECORDS,
    output:
        f"{RESULTS}/config.yaml",
    log:
        f"{LOGS}/record_settings/all.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=SETTINGS,
        code=code("report/record_settings"),
    script:
        "../../scripts/report/record_settings.py"


rule record_study:
    input:
        summary=f"{WORK}/{{study}}/summary.json",
        results=lambda w: PAPERS_RESULTS[w.study],
    output:
        f"{RESULTS}/{{study}}/provenance.json",
    log:
        f"{LOGS}/record_study/{{study}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda w: SETTINGS[w.study],
        code=code("report/record_study"),
    script:
        "../../scripts/report/record_study.py"


rule claims:
    input:
        **{name: files for study in ACTIVE for name, files in CLAIMS_NEED[study].items()},
    output:
        shown(f"{RESULTS}/claims.csv", "claims", "Verdicts"),
    log:
        f"{LOGS}/claims/all.log",
    conda:
        ENVIRONMENT
    params:
        studies=ACTIVE,
        remark=TABLE["remark"],
        code=code("report/claims"),
    script:
        "../../scripts/report/claims.py"


# Every result of a full run, but for the report itself.
SHOWN = [
    *(path for study in ACTIVE for path in PAPERS_RESULTS[study]),
    *(path for role in PLANS for path in FURTHER_RESULTS[role]),
    *expand(rules.record_study.output, study=ACTIVE),
    *rules.record_settings.output,
    *rules.claims.output,
]


rule report:
    input:
        results=[*SHOWN, *expand(rules.describe_corpus.output.summary, role=PLANS)],
        takes=each_speaker("variance", rules.token_features.output.cepstra) if WORDS else [],
        resources=[*sorted(RESOURCES.glob("paper-*.csv")), *sorted(CAPTIONS.glob("*.rst"))],
    output:
        f"{RESULTS}/report.html",
    log:
        f"{LOGS}/report/all.log",
    conda:
        ENVIRONMENT
    params:
        sources={role: shareable(own.corpus.source, "corpus") for role, own in PLANS.items()},
        settings=shareable(SETTINGS),
        code=code("report/report"),
    script:
        "../../scripts/report/report.py"
