# The first paper: from tokens to Tables 1 and 2 and Figures 1 to 3.


rule token_features:
    input:
        lambda w: source_files("variance", w.speaker),
    output:
        cepstra=f"{WORK}/variance/features/{{speaker}}.npz",
        reading=f"{WORK}/variance/features/{{speaker}}.json",
    log:
        f"{LOGS}/token_features/{{speaker}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=3, minutes=0.02),
    params:
        job("token_features", given=lambda w: tokens(w.speaker)),
    script:
        "../../scripts/token_features.py"


rule survey_tokens:
    input:
        each_speaker("variance", rules.token_features.output.reading),
    output:
        survey=f"{WORK}/variance/survey.json",
        text=f"{RESULTS}/variance/check.txt",
        tokens=f"{RESULTS}/variance/tokens.csv",
    log:
        f"{LOGS}/survey_tokens/all.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("survey_tokens", **listed("variance"), table=TABLE),
    script:
        "../../scripts/survey_tokens.py"


rule plot_spans:
    input:
        each_speaker("variance", rules.token_features.output.cepstra),
    output:
        figure("variance/spans", "spans", "Corpus check"),
    log:
        f"{LOGS}/plot_spans/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("plot_spans", figure=FIGURE),
    script:
        "../../scripts/plot_spans.py"


rule grow:
    """Grow one cell's model.

    It does not wait for the check, or one speaker's change would rerun every cell. Waiting through
    `ancient` is no way out: it hides a job's own reasons to run again.
    """
    input:
        cepstra=rules.token_features.output.cepstra,
    output:
        f"{WORK}/variance/cells/{{speaker}}/{{cell}}.json",
    log:
        f"{LOGS}/grow/{{speaker}}.{{cell}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", minutes=0.1),
    params:
        job(
            "grow",
            **pick(VARIANCE, "alpha", "states", "first_segmentation"),
            cell=lambda w: cells(w.speaker)[w.cell],
        ),
    script:
        "../../scripts/grow.py"


rule variance_tables:
    input:
        cells=each_cell(rules.grow.output[0]),
        checked=f"{WORK}/variance/checked",
    output:
        cells=shown(f"{RESULTS}/variance/cells.csv", "cells", "Variance study"),
        coefficients=f"{RESULTS}/variance/coefficients.csv",
        table1=multiext(f"{RESULTS}/variance/table1", ".csv", ".md", ".tex"),
        table2=multiext(f"{RESULTS}/variance/table2", ".csv", ".md", ".tex"),
    log:
        f"{LOGS}/variance_tables/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("variance_tables", **pick(VARIANCE, "alpha", "states"), table=TABLE),
    script:
        "../../scripts/variance_tables.py"


rule plot_topology:
    input:
        RECORDS,
    output:
        figure("variance/figure1", "topology", "Variance study"),
    log:
        f"{LOGS}/plot_topology/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0),
    params:
        job("plot_topology", figure=FIGURE),
    script:
        "../../scripts/plot_topology.py"


rule plot_words:
    input:
        rules.variance_tables.output.coefficients,
    output:
        figure("variance/figure2", "words", "Variance study"),
    log:
        f"{LOGS}/plot_words/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("plot_words", speaker=SETTINGS["figures"]["speaker"], figure=FIGURE),
    script:
        "../../scripts/plot_words.py"


rule plot_pair:
    input:
        cells=rules.variance_tables.output.cells,
        coefficients=rules.variance_tables.output.coefficients,
    output:
        figure("variance/figure3", "pair", "Variance study"),
    log:
        f"{LOGS}/plot_pair/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("plot_pair", **pick(SETTINGS["figures"], "word", "pair"), figure=FIGURE),
    script:
        "../../scripts/plot_pair.py"


VARIANCE_RESULTS = [
    *rules.survey_tokens.output,
    *rules.variance_tables.output,
    *rules.plot_topology.output,
    *rules.plot_words.output,
    *rules.plot_pair.output,
]
