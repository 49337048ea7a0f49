# How consistently each word is repeated. Each speaker's cells are measured in token_features.

CONSISTENCY = f"{RESULTS}/variance/consistency"


rule tabulate_consistency:
    input:
        speakers=each_speaker("variance", rules.token_features.output.consistency),
        checked=f"{WORK}/variance/checked",
    output:
        cells=shown(f"{CONSISTENCY}/cells.csv", "consistency_cells", "Consistency"),
        speakers=f"{CONSISTENCY}/speakers.csv",
        tokens=f"{CONSISTENCY}/tokens.csv",
        profile=f"{CONSISTENCY}/profile.csv",
        spectrum=f"{CONSISTENCY}/spectrum.csv",
        phones=f"{CONSISTENCY}/phones.csv",
        contrasts=f"{CONSISTENCY}/contrasts.csv",
        changes=f"{CONSISTENCY}/changes.csv",
    log:
        f"{LOGS}/tabulate_consistency/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2, minutes=0.02),
    params:
        contrast=CONTRAST,
        table=TABLE,
        code=code("variance/tabulate_consistency"),
    script:
        "../../scripts/variance/tabulate_consistency.py"


rule plot_consistency:
    input:
        speakers=each_speaker("variance", rules.token_features.output.consistency),
        checked=f"{WORK}/variance/checked",
    output:
        figure("variance/consistency/speakers", "consistency_speakers", "Consistency"),
        figure("variance/consistency/contrast", "consistency_contrast", "Consistency"),
        figure("variance/consistency/takes", "consistency_takes", "Consistency"),
        figure("variance/consistency/profile", "consistency_profile", "Consistency"),
    log:
        f"{LOGS}/plot_consistency/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2),
    params:
        contrast=CONTRAST,
        figure=FIGURE,
        code=code("variance/plot_consistency"),
    script:
        "../../scripts/variance/plot_consistency.py"


rule tabulate_states:
    """The paper's repetition variance by state, and every frame with its state."""
    input:
        cepstra=each_speaker("variance", rules.token_features.output.cepstra),
        cells=expand(rules.grow.output, word=WORDS),
    output:
        figure("variance/consistency/states", "consistency_states", "Consistency"),
        states=f"{CONSISTENCY}/states.csv",
        frames=f"{CONSISTENCY}/frames.csv",
    log:
        f"{LOGS}/tabulate_states/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2, minutes=0.02),
    params:
        table=TABLE,
        figure=FIGURE,
        code=code("variance/tabulate_states"),
    script:
        "../../scripts/variance/tabulate_states.py"


CONSISTENCY_RESULTS = [
    *rules.tabulate_consistency.output,
    *rules.plot_consistency.output,
    *rules.tabulate_states.output,
]
