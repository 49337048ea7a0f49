# The second paper's scores and Figures 1 to 4, with the statistics that it lacks.


# In the order of the paper's figures.
DURATIONS = ["ALL", "LONG", "MED", "SHORT"]
TRAINED = {
    "trials": SPEECH["mfcc"]["trials"],
    "scores": expand(rules.train.output.scores, model=MODELS),
}
GRID = {"systems": MODELS, "threshold": IDENTIFICATION["duration_threshold"]}


rule score:
    input:
        **TRAINED,
    output:
        f"{WORK}/identification/rows/{{duration}}.json",
    log:
        f"{LOGS}/score/{{duration}}.log",
    conda:
        ENVIRONMENT
    params:
        grid=GRID,
        code=code("evaluation/score"),
    script:
        "../../scripts/evaluation/score.py"


rule tabulate_scores:
    input:
        **TRAINED,
        rows=expand(rules.score.output, duration=DURATIONS),
    output:
        scores=shown(f"{RESULTS}/identification/scores.csv", "scores_table", "Identification study"),
        means=expand(f"{RESULTS}/identification/means/{{duration}}.csv", duration=DURATIONS),
        markdown=expand(f"{RESULTS}/identification/means/{{duration}}.md", duration=DURATIONS),
        latex=expand(f"{RESULTS}/identification/means/{{duration}}.tex", duration=DURATIONS),
    log:
        f"{LOGS}/tabulate_scores/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2, minutes=0.01),
    params:
        grid=GRID,
        statistics=SETTINGS["statistics"],
        durations=DURATIONS,
        remark=TABLE["remark"],
        code=code("evaluation/tabulate_scores"),
    script:
        "../../scripts/evaluation/tabulate_scores.py"


rule plot_scores:
    input:
        rules.tabulate_scores.output.means,
    output:
        figure("identification/figure1", "scores", "Identification study"),
        figure("identification/figure2", "scores", "Identification study"),
        figure("identification/figure3", "scores", "Identification study"),
        figure("identification/figure4", "scores", "Identification study"),
    log:
        f"{LOGS}/plot_scores/all.log",
    conda:
        ENVIRONMENT
    params:
        figure=FIGURE,
        code=code("evaluation/plot_scores"),
    script:
        "../../scripts/evaluation/plot_scores.py"


rule uncertainty:
    input:
        **TRAINED,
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
        grid=GRID,
        statistics=SETTINGS["statistics"],
        remark=TABLE["remark"],
        code=code("evaluation/uncertainty"),
    script:
        "../../scripts/evaluation/uncertainty.py"


rule breakdown:
    input:
        **TRAINED,
        models=expand(rules.train.output.models, model=MODELS),
    output:
        decisions=f"{RESULTS}/identification/decisions.csv",
        confusions=f"{RESULTS}/identification/confusions.csv",
        phones=f"{RESULTS}/identification/phones.csv",
        training=f"{RESULTS}/identification/training.csv",
    log:
        f"{LOGS}/breakdown/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4, minutes=0.01),
    params:
        grid=GRID,
        table=TABLE,
        code=code("evaluation/breakdown"),
    script:
        "../../scripts/evaluation/breakdown.py"


IDENTIFICATION_RESULTS = [
    f"{RESULTS}/identification/check.txt",
    *rules.list_sets.output,
    *rules.tabulate_scores.output,
    *rules.plot_scores.output,
]
STATISTICS_RESULTS = [
    *rules.uncertainty.output[:4],
    *rules.breakdown.output,
]
