# How far the first paper's method can be trusted, and its two untested suggestions.


rule sweep:
    """Grow a cell once, past any usual alpha, and record its p-values."""
    input:
        cepstra=rules.token_features.output.cepstra,
    output:
        f"{WORK}/variance/sweeps/{{speaker}}/{{cell}}.json",
    log:
        f"{LOGS}/sweep/{{speaker}}.{{cell}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", minutes=0.2),
    params:
        job(
            "sweep",
            **pick(VARIANCE, "first_segmentation"),
            cell=lambda w: cells(w.speaker)[w.cell],
        ),
    script:
        "../../scripts/sweep.py"


rule sensitivity:
    input:
        sweeps=each_cell(rules.sweep.output[0]),
        checked=f"{WORK}/variance/checked",
    output:
        growth=f"{RESULTS}/variance/growth.csv",
        alphas=f"{RESULTS}/variance/sensitivity.csv",
    log:
        f"{LOGS}/sensitivity/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("sensitivity", table=TABLE),
    script:
        "../../scripts/sensitivity.py"


rule plot_sensitivity:
    input:
        growth=rules.sensitivity.output.growth,
        alphas=rules.sensitivity.output.alphas,
    output:
        figure("variance/sensitivity", "sensitivity", "Variance statistics"),
    log:
        f"{LOGS}/plot_sensitivity/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("plot_sensitivity", alpha=VARIANCE["alpha"], figure=FIGURE),
    script:
        "../../scripts/plot_sensitivity.py"


rule examine:
    """Intervals, held-out tokens, recording sessions and the two first segmentations."""
    input:
        cepstra=rules.token_features.output.cepstra,
        cells=each_cell(rules.grow.output[0]),
    output:
        rows=f"{WORK}/variance/examined/{{speaker}}.json",
        draws=f"{WORK}/variance/examined/{{speaker}}.npz",
    log:
        f"{LOGS}/examine/{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", minutes=0.2),
    params:
        job("examine", **pick(VARIANCE, "first_segmentation"), **SETTINGS["statistics"]),
    script:
        "../../scripts/examine.py"


rule variance_intervals:
    input:
        rows=each_speaker("variance", rules.examine.output.rows),
        checked=f"{WORK}/variance/checked",
    output:
        shown(
            f"{RESULTS}/variance/intervals.csv",
            "variance_intervals",
            "Variance statistics",
        ),
    log:
        f"{LOGS}/variance_intervals/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job("variance_intervals", table=TABLE),
    script:
        "../../scripts/variance_intervals.py"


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
        job("quantise", codewords=VARIANCE["codewords"], **SETTINGS["statistics"], table=TABLE),
    script:
        "../../scripts/quantise.py"
