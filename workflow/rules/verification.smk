# Likelihood ratios on the test sets, and the sounds that carry identity.


VERIFIED = {
    CHOOSERS[0]: rules.propose.output.systems[0],
    "enhanced": rules.tabulate_enhanced.input.scores[0],
}


rule verify:
    """Set every test piece against every enrolled speaker."""
    input:
        **SPEECH["voice"],
        scores=list(VERIFIED.values()),
    output:
        metrics=shown(
            f"{RESULTS}/identification/verification/metrics.csv", "metrics", "Verification"
        ),
        trials=f"{RESULTS}/identification/verification/trials.csv",
    log:
        f"{LOGS}/verify/all.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4, minutes=0.1),
    params:
        systems=list(VERIFIED),
        threshold=GRID["threshold"],
        remark=TABLE["remark"],
        code=code("verification/verify"),
    script:
        "../../scripts/verification/verify.py"


rule rank_sounds:
    input:
        trials=SPEECH["voice"]["trials"],
        scores=VERIFIED["enhanced"],
    output:
        f"{RESULTS}/identification/verification/phones.csv",
    log:
        f"{LOGS}/rank_sounds/all.log",
    conda:
        ENVIRONMENT
    params:
        statistics=SETTINGS["statistics"],
        remark=TABLE["remark"],
        code=code("verification/rank_sounds"),
    script:
        "../../scripts/verification/rank_sounds.py"


rule plot_verification:
    input:
        trials=rules.verify.output.trials,
        metrics=rules.verify.output.metrics,
        sounds=rules.rank_sounds.output[0],
    output:
        tippett=figure("identification/verification/tippett", "tippett", "Verification"),
        det=figure("identification/verification/det", "det", "Verification"),
        sounds=figure("identification/verification/phones", "phones", "Verification"),
    log:
        f"{LOGS}/plot_verification/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4),
    params:
        figure=FIGURE,
        code=code("verification/plot_verification"),
    script:
        "../../scripts/verification/plot_verification.py"


VERIFICATION_RESULTS = [
    *rules.verify.output,
    *rules.rank_sounds.output,
    *rules.plot_verification.output,
]
