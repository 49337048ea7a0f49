# Past the second paper: its proposal and the enhanced system.


rule cross_validate:
    """One type's credit on held-out parts of the training sets."""
    input:
        trials=SEGMENTS,
        frames=expand(rules.gather.output.frames, bpc=CLASSES),
    output:
        f"{WORK}/identification/held-out/{{model}}.npz",
    log:
        f"{LOGS}/cross_validate/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", minutes=0.01),
    params:
        job("cross_validate", classes=CLASSES, passes=IDENTIFICATION["passes"]),
    script:
        "../../scripts/cross_validate.py"


rule choose_types:
    input:
        segments=SEGMENTS,
        trained=TRAINED,
        held_out=expand(rules.cross_validate.output, model=MODELS),
    output:
        choices=shown(f"{RESULTS}/identification/proposal/choices.csv", "choices", "Past the paper"),
        scores=f"{RESULTS}/identification/proposal/scores.csv",
        systems=f"{WORK}/identification/proposal.npz",
    log:
        f"{LOGS}/choose_types/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("choose_types", **GRID, remark=TABLE["remark"]),
    script:
        "../../scripts/choose_types.py"


rule spectra:
    input:
        lambda w: source_files(w.role, w.speaker),
    output:
        segments=f"{WORK}/{{role}}/spectra/{{speaker}}.npz",
        reading=f"{WORK}/{{role}}/spectra/{{speaker}}.json",
    log:
        f"{LOGS}/spectra/{{role}}.{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=6, minutes=0.02),
    params:
        job("spectra", given=lambda w: sentences(w.role, w.speaker)),
    script:
        "../../scripts/spectra.py"


SPECTRA = each_speaker("identification", f"{WORK}/identification/spectra/{{speaker}}.npz")


rule enhance:
    """Train the enhanced system and score the test set of one replication."""
    input:
        segments=SEGMENTS,
        spectra=SPECTRA,
    output:
        f"{WORK}/identification/enhanced/{{number}}.npz",
    log:
        f"{LOGS}/enhance/{{number}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2, minutes=0.02),
    params:
        job("enhance", classes=CLASSES),
    script:
        "../../scripts/enhance.py"


rule enhanced_scores:
    input:
        segments=SEGMENTS,
        replications=expand(rules.enhance.output, number=[1, 2]),
    output:
        scores=f"{RESULTS}/identification/enhanced/scores.csv",
        systems=f"{WORK}/identification/enhanced.npz",
    log:
        f"{LOGS}/enhanced_scores/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification"),
    params:
        job("enhanced_scores", **pick(GRID, "classes", "threshold"), remark=TABLE["remark"]),
    script:
        "../../scripts/enhanced_scores.py"


rule compare:
    input:
        segments=SEGMENTS,
        systems=[rules.choose_types.output.systems, rules.enhanced_scores.output.systems],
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
        job("compare", classes=CLASSES, **SETTINGS["statistics"], remark=TABLE["remark"]),
    script:
        "../../scripts/compare.py"


rule plot_evidence:
    input:
        rules.compare.output.evidence,
    output:
        figure("identification/evidence", "evidence", "Past the paper"),
    log:
        f"{LOGS}/plot_evidence/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=0),
    params:
        job("plot_evidence", figure=FIGURE),
    script:
        "../../scripts/plot_evidence.py"
