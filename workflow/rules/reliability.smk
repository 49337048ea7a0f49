# How far the first paper's method can be trusted, and its two untested suggestions.


rule reliability:
    """Intervals, held-out tokens, recording sessions, first segmentations and other alphas."""
    input:
        cepstra=lambda w: CEPSTRA_OF[w.word],
        cells=rules.grow.output[0],
    output:
        rows=f"{WORK}/variance/reliability/{{word}}.json",
        draws=f"{WORK}/variance/reliability/{{word}}.npz",
    log:
        f"{LOGS}/reliability/{{word}}.log",
    benchmark:
        f"{BENCHMARKS}/reliability/{{word}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2, minutes=0.05),
    params:
        method=VARIANCE["first_segmentation"],
        statistics=SETTINGS["statistics"],
        code=code("variance/reliability"),
    script:
        "../../scripts/variance/reliability.py"


rule tabulate_reliability:
    input:
        expand(rules.reliability.output.rows, word=WORDS),
    output:
        intervals=shown(
            f"{RESULTS}/variance/intervals.csv", "variance_intervals", "Variance statistics"
        ),
        growth=f"{RESULTS}/variance/growth.csv",
        sensitivity=f"{RESULTS}/variance/sensitivity.csv",
    log:
        f"{LOGS}/tabulate_reliability/all.log",
    conda:
        ENVIRONMENT
    params:
        table=TABLE,
        code=code("variance/tabulate_reliability"),
    script:
        "../../scripts/variance/tabulate_reliability.py"


rule plot_sensitivity:
    input:
        growth=rules.tabulate_reliability.output.growth,
        sensitivity=rules.tabulate_reliability.output.sensitivity,
    output:
        figure("variance/sensitivity", "sensitivity", "Variance statistics"),
    log:
        f"{LOGS}/plot_sensitivity/all.log",
    conda:
        ENVIRONMENT
    params:
        alpha=VARIANCE["alpha"],
        figure=FIGURE,
        code=code("variance/plot_sensitivity"),
    script:
        "../../scripts/variance/plot_sensitivity.py"


rule quantise:
    input:
        cepstra=each_speaker("variance", rules.token_features.output.cepstra),
        checked=f"{WORK}/variance/checked",
    output:
        table=shown(f"{RESULTS}/variance/vq.csv", "vq", "Variance statistics"),
        draws=f"{WORK}/variance/vq.npz",
    log:
        f"{LOGS}/quantise/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", minutes=0.02),
    params:
        codewords=VARIANCE["codewords"],
        statistics=SETTINGS["statistics"],
        remark=TABLE["remark"],
        code=code("variance/quantise"),
    script:
        "../../scripts/variance/quantise.py"


RELIABILITY_RESULTS = [
    *rules.plot_spans.output,
    *rules.plot_sensitivity.output,
    *rules.tabulate_reliability.output,
    rules.quantise.output.table,
]
