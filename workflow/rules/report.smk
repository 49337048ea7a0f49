# The record of a run, the verdicts and the report.


RESULTS_OF = {"variance": VARIANCE_RESULTS, "identification": IDENTIFICATION_RESULTS}
CLAIMS_NEED = {
    "variance": {
        "cells": rules.variance_tables.output.cells,
        "examined": rules.variance_intervals.output,
        "cell_draws": each_speaker("variance", rules.examine.output.draws),
        "vq": rules.quantise.output.draws,
        "paper_variance": RESOURCES / "paper-variance.csv",
    },
    "identification": {
        "score_draws": rules.uncertainty.output.draws,
        "anova": rules.uncertainty.output.anova,
    },
}
REPORT_NEEDS = {
    "variance": [*rules.plot_spans.output, *rules.plot_sensitivity.output],
    "identification": [*rules.plot_confusions.output, *rules.plot_evidence.output],
    "unknown": rules.rank_speakers.output,
}


rule record_settings:
    input:
        RECORDS,
    output:
        f"{RESULTS}/config.yaml",
    log:
        f"{LOGS}/record_settings/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(None),
    params:
        job("record_settings", settings=SETTINGS),
    script:
        "../../scripts/record_settings.py"


rule record_study:
    input:
        survey=f"{WORK}/{{study}}/survey.json",
        results=lambda w: RESULTS_OF[w.study],
    output:
        f"{RESULTS}/{{study}}/provenance.json",
    log:
        f"{LOGS}/record_study/{{study}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(None, memory=0),
    params:
        job(
            "record_study",
            settings=lambda w: SETTINGS[w.study],
            version=lambda _: code_version(ROOT),
        ),
    script:
        "../../scripts/record_study.py"


rule claims:
    input:
        **{name: files for study in ACTIVE for name, files in CLAIMS_NEED[study].items()},
    output:
        shown(f"{RESULTS}/claims.csv", "claims", "Verdicts"),
    log:
        f"{LOGS}/claims/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(ACTIVE[0]),
    params:
        job("claims", studies=ACTIVE, remark=TABLE["remark"]),
    script:
        "../../scripts/claims.py"


rule report:
    input:
        claims=rules.claims.output,
        settings=rules.record_settings.output,
        records=expand(rules.record_study.output, study=ACTIVE),
        results=[path for role in CORPORA for path in REPORT_NEEDS[role]],
        resources=[*sorted(RESOURCES.glob("paper-*.csv")), *sorted(CAPTIONS.glob("*.rst"))],
    output:
        f"{RESULTS}/report.html",
    log:
        f"{LOGS}/report/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(ACTIVE[0]),
    params:
        job(
            "report",
            sources={role: corpus.source for role, corpus in CORPORA.items()},
            synthetic=SYNTHETIC,
            resources=str(RESOURCES),
            captions=str(CAPTIONS),
        ),
    script:
        "../../scripts/report.py"
