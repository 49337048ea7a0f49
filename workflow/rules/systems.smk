# Past the second paper: its proposal and the enhanced system, side by side.


CHOOSERS = ["best single type", "best type for each class", "proposal"]
# A job for each structure (V, E, L or S), as starting one costs as much as one type's fits.
# An extra type has its own, so that adding it reruns no other.
JOB_OF = {m: m if m in IDENTIFICATION["extra_models"] else m[0] for m in MODELS}


rule cross_validate:
    """Some types' credit on held-out parts of the training sets."""
    input:
        **SPEECH["mfcc"],
    output:
        f"{WORK}/identification/held-out/{{types}}.npz",
    log:
        f"{LOGS}/cross_validate/{{types}}.log",
    benchmark:
        f"{BENCHMARKS}/cross_validate/{{types}}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", minutes=0.3),
    params:
        settings=lambda w: [SYSTEMS[m][1] for m in MODELS if JOB_OF[m] == w.types],
        code=code("identification/cross_validate"),
    script:
        "../../scripts/identification/cross_validate.py"


rule propose:
    input:
        **TRAINED,
        held_out=expand(rules.cross_validate.output, types=JOB_OF.values()),
    output:
        choices=shown(f"{RESULTS}/identification/proposal/choices.csv", "choices", "Past the paper"),
        scores=f"{RESULTS}/identification/proposal/scores.csv",
        systems=[f"{WORK}/identification/proposal/{slug(name)}.npz" for name in CHOOSERS],
    log:
        f"{LOGS}/propose/all.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        models=MODELS,
        threshold=GRID["threshold"],
        remark=TABLE["remark"],
        code=code("identification/propose"),
    script:
        "../../scripts/identification/propose.py"


rule tabulate_enhanced:
    input:
        trials=SPEECH["voice"]["trials"],
        scores=expand(rules.train.output.scores, model="enhanced"),
    output:
        f"{RESULTS}/identification/enhanced/scores.csv",
    log:
        f"{LOGS}/tabulate_enhanced/all.log",
    conda:
        ENVIRONMENT
    params:
        grid=GRID | {"systems": ["enhanced"]},
        remark=TABLE["remark"],
        code=code("evaluation/tabulate_system"),
    script:
        "../../scripts/evaluation/tabulate_system.py"


rule compare:
    input:
        trials=TRAINED["trials"],
        scores=[*rules.propose.output.systems, *rules.tabulate_enhanced.input.scores],
    output:
        comparison=shown(f"{RESULTS}/identification/comparison.csv", "comparison", "Past the paper"),
        evidence=f"{RESULTS}/identification/evidence.csv",
    log:
        f"{LOGS}/compare/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4, minutes=0.01),
    params:
        systems=[*CHOOSERS, "enhanced"],
        statistics=SETTINGS["statistics"],
        remark=TABLE["remark"],
        code=code("evaluation/compare"),
    script:
        "../../scripts/evaluation/compare.py"


rule plot_statistics:
    input:
        confusions=rules.breakdown.output.confusions,
        best=rules.uncertainty.output.best,
        evidence=rules.compare.output.evidence,
    output:
        confusions=figure("identification/confusions", "confusions", "Identification statistics"),
        evidence=figure("identification/evidence", "evidence", "Past the paper"),
    log:
        f"{LOGS}/plot_statistics/all.log",
    conda:
        ENVIRONMENT
    params:
        figure=FIGURE,
        code=code("evaluation/plot_statistics"),
    script:
        "../../scripts/evaluation/plot_statistics.py"


rule compare_sessions:
    """The same models, tested within their session and across sessions."""
    input:
        mfcc=SPEECH["mfcc"]["trials"],
        voice=SPEECH["voice"]["trials"],
        frames=[path for own in SPEECH.values() for path in own["frames"]],
    output:
        shown(f"{RESULTS}/identification/sessions.csv", "sessions", "Past the paper"),
    log:
        f"{LOGS}/compare_sessions/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=4, minutes=0.03),
    params:
        passes=IDENTIFICATION["passes"],
        remark=TABLE["remark"],
        code=code("identification/compare_sessions"),
    script:
        "../../scripts/identification/compare_sessions.py"


SYSTEM_RESULTS = [
    *rules.compare_sessions.output,
    *rules.propose.output[:2],
    *rules.tabulate_enhanced.output,
    *rules.compare.output,
    *rules.plot_statistics.output,
]
