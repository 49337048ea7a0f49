# The second paper: from sentences to scores and Figures 1 to 4.


rule sentence_features:
    input:
        lambda w: source_files("identification", w.speaker),
    output:
        segments=f"{WORK}/identification/features/{{speaker}}.npz",
        reading=f"{WORK}/identification/features/{{speaker}}.json",
    log:
        f"{LOGS}/sentence_features/{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=3, minutes=0.02),
    params:
        job("sentence_features", given=lambda w: sentences("identification", w.speaker)),
    script:
        "../../scripts/sentence_features.py"


rule survey_sentences:
    input:
        each_speaker("identification", rules.sentence_features.output.reading),
    output:
        survey=f"{WORK}/identification/survey.json",
        sets=f"{WORK}/identification/sets.json",
        text=f"{RESULTS}/identification/check.txt",
    log:
        f"{LOGS}/survey_sentences/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job(
            "survey_sentences",
            **pick(IDENTIFICATION, "sentences_per_set"),
            **listed("identification"),
        ),
    script:
        "../../scripts/survey_sentences.py"


rule list_sets:
    input:
        rules.survey_sentences.output.sets,
    output:
        f"{RESULTS}/identification/sets.csv",
    log:
        f"{LOGS}/list_sets/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("list_sets", table=TABLE),
    script:
        "../../scripts/list_sets.py"


rule gather:
    """All speakers' segments of one class, by set, ready for the training jobs."""
    input:
        segments=each_speaker("identification", rules.sentence_features.output.segments),
        sets=rules.survey_sentences.output.sets,
        checked=f"{WORK}/identification/checked",
    output:
        trials=f"{WORK}/identification/segments/{{bpc}}.npz",
        frames=f"{WORK}/identification/segments/{{bpc}}.npy",
    log:
        f"{LOGS}/gather/{{bpc}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("gather"),
    script:
        "../../scripts/gather.py"


rule train:
    """Train and score one type for every speaker.

    Through the shell, because `script:` would take longer to start than these many jobs to run.
    """
    input:
        rules.gather.output,
    output:
        f"{WORK}/identification/models/{{bpc}}/{{model}}.npz",
    log:
        f"{LOGS}/train/{{bpc}}.{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("train", passes=IDENTIFICATION["passes"], model=lambda w: w.model),
    shell:
        '"$PHONOVAR_PYTHON" "$PHONOVAR_SCRIPTS/train.py" {log:q} {params:q} {output:q} {input:q}'


SEGMENTS = expand(rules.gather.output.trials, bpc=CLASSES)
TRAINED = expand(rules.train.output, bpc=CLASSES, model=MODELS)
GRID = {"classes": CLASSES, "models": MODELS, "threshold": IDENTIFICATION["duration_threshold"]}


rule score:
    input:
        segments=SEGMENTS,
        trained=TRAINED,
    output:
        f"{WORK}/identification/scores/{{duration}}.json",
    log:
        f"{LOGS}/score/{{duration}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("score", **GRID),
    script:
        "../../scripts/score.py"


rule score_table:
    input:
        rows=expand(rules.score.output, duration=DURATIONS),
    output:
        scores=shown(f"{RESULTS}/identification/scores.csv", "scores_table", "Identification study"),
        means=expand(f"{RESULTS}/identification/means/{{duration}}.csv", duration=DURATIONS),
    log:
        f"{LOGS}/score_table/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("score_table", durations=DURATIONS, remark=TABLE["remark"]),
    script:
        "../../scripts/score_table.py"


rule plot_scores:
    input:
        lambda w: rules.score_table.output.means[int(w.number) - 1],
    output:
        figure("identification/figure{number}", "scores", "Identification study"),
    log:
        f"{LOGS}/plot_scores/{{number}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=0),
    params:
        job("plot_scores", figure=FIGURE),
    script:
        "../../scripts/plot_scores.py"


IDENTIFICATION_RESULTS = [
    rules.survey_sentences.output.text,
    *rules.list_sets.output,
    *rules.score_table.output,
    *expand(rules.plot_scores.output, number=[1, 2, 3, 4]),
]
