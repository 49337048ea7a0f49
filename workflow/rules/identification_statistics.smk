# The second paper's statistics, with the intervals that it lacks.


rule uncertainty:
    input:
        segments=SEGMENTS,
        trained=TRAINED,
    output:
        intervals=f"{RESULTS}/identification/intervals.csv",
        differences=f"{RESULTS}/identification/differences.csv",
        anova=shown(f"{RESULTS}/identification/anova.csv", "anova", "Identification statistics"),
        best=shown(f"{RESULTS}/identification/best.csv", "best", "Identification statistics"),
        draws=f"{WORK}/identification/draws.npz",
    log:
        f"{LOGS}/uncertainty/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2, minutes=0.01),
    params:
        job("uncertainty", **GRID, **SETTINGS["statistics"], remark=TABLE["remark"]),
    script:
        "../../scripts/uncertainty.py"


rule details:
    input:
        segments=SEGMENTS,
        trained=TRAINED,
    output:
        decisions=f"{RESULTS}/identification/decisions.csv",
        confusions=f"{RESULTS}/identification/confusions.csv",
        phones=f"{RESULTS}/identification/phones.csv",
        training=f"{RESULTS}/identification/training.csv",
    log:
        f"{LOGS}/details/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4, minutes=0.01),
    params:
        job("details", **GRID, table=TABLE),
    script:
        "../../scripts/details.py"


rule plot_confusions:
    input:
        confusions=rules.details.output.confusions,
        best=rules.uncertainty.output.best,
    output:
        figure("identification/confusions", "confusions", "Identification statistics"),
    log:
        f"{LOGS}/plot_confusions/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("plot_confusions", figure=FIGURE),
    script:
        "../../scripts/plot_confusions.py"
