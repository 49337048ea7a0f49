# The first paper: from tokens to Tables 1 and 2 and Figures 1 to 3.


from phonovar.variance.settings import token_settings

WORDS = PLANS["variance"].words(VARIANCE["sessions"]) if "variance" in PLANS else {}


rule token_features:
    input:
        lambda w: PLANS["variance"].receipts(w.speaker),
        RECORDS,
    output:
        cepstra=f"{WORK}/variance/features/{{speaker}}.npz",
        reading=f"{WORK}/variance/features/{{speaker}}.json",
        consistency=f"{WORK}/variance/consistency/{{speaker}}.npz",
        memo=f"{WORK}/variance/memos/{{speaker}}.json",
    log:
        f"{LOGS}/token_features/{{speaker}}.log",
    benchmark:
        f"{BENCHMARKS}/token_features/{{speaker}}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=6, minutes=0.05),
    params:
        recordings=lambda w: PLANS["variance"].speakers[w.speaker],
        stamp=lambda w: PLANS["variance"].stamp(w.speaker),
        settings=lambda _: token_settings(
            VARIANCE,
            PLANS["variance"].corpus.mapping,
            PLANS["variance"].corpus.rate,
            f"{RESULTS}/variance/cuts",
        ),
        code=code("variance/token_features"),
    script:
        "../../scripts/variance/token_features.py"


rule check_tokens:
    input:
        each_speaker("variance", rules.token_features.output.reading),
    output:
        f"{WORK}/variance/check.json",
    log:
        f"{LOGS}/check_tokens/all.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        rate=rate("variance"),
        code=code("variance/check_tokens"),
    script:
        "../../scripts/variance/check_tokens.py"


rule list_tokens:
    input:
        each_speaker("variance", rules.token_features.output.reading),
    output:
        f"{RESULTS}/variance/tokens.csv",
    log:
        f"{LOGS}/list_tokens/all.log",
    conda:
        ENVIRONMENT
    params:
        table=TABLE,
        code=code("variance/list_tokens"),
    script:
        "../../scripts/variance/list_tokens.py"


rule plot_spans:
    input:
        each_speaker("variance", rules.token_features.output.cepstra),
    output:
        figure("variance/spans", "spans", "Corpus check"),
    log:
        f"{LOGS}/plot_spans/all.log",
    conda:
        ENVIRONMENT
    params:
        figure=FIGURE,
        code=code("variance/plot_spans"),
    script:
        "../../scripts/variance/plot_spans.py"


CEPSTRA_OF = {
    word: expand(
        rules.token_features.output.cepstra,
        speaker=dict.fromkeys(slug(c["speaker"]) for c in cells),
    )
    for word, cells in WORDS.items()
}


rule grow:
    input:
        cepstra=lambda w: CEPSTRA_OF[w.word],
        checked=f"{WORK}/variance/checked",
    output:
        f"{WORK}/variance/cells/{{word}}.json",
    log:
        f"{LOGS}/grow/{{word}}.log",
    benchmark:
        f"{BENCHMARKS}/grow/{{word}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2, minutes=0.05),
    params:
        cells=lambda w: WORDS[w.word],
        settings=pick(VARIANCE, "alpha", "states", "first_segmentation"),
        code=code("variance/grow"),
    script:
        "../../scripts/variance/grow.py"


rule tabulate_cells:
    input:
        expand(rules.grow.output, word=WORDS),
    output:
        cells=shown(f"{RESULTS}/variance/cells.csv", "cells", "Variance study"),
        coefficients=f"{RESULTS}/variance/coefficients.csv",
        table1=multiext(f"{RESULTS}/variance/table1", ".csv", ".md", ".tex"),
        table2=f"{RESULTS}/variance/table2.csv",
    log:
        f"{LOGS}/tabulate_cells/all.log",
    conda:
        ENVIRONMENT
    params:
        settings=pick(VARIANCE, "alpha", "states"),
        table=TABLE,
        code=code("variance/tabulate_cells"),
    script:
        "../../scripts/variance/tabulate_cells.py"


rule print_shares:
    """Table 2 with its intervals, without waiting for the slower checks in `reliability`."""
    input:
        cepstra=each_speaker("variance", rules.token_features.output.cepstra),
        cells=expand(rules.grow.output, word=WORDS),
    output:
        multiext(f"{RESULTS}/variance/table2", ".md", ".tex"),
    log:
        f"{LOGS}/print_shares/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance", memory=0.2, minutes=0.02),
    params:
        settings=pick(VARIANCE, "alpha", "states"),
        statistics=SETTINGS["statistics"],
        remark=TABLE["remark"],
        code=code("variance/print_shares"),
    script:
        "../../scripts/variance/print_shares.py"


rule plot_variance:
    input:
        cells=rules.tabulate_cells.output.cells,
        coefficients=rules.tabulate_cells.output.coefficients,
    output:
        figure("variance/figure1", "topology", "Variance study"),
        figure("variance/figure2", "words", "Variance study"),
        figure("variance/figure3", "pair", "Variance study"),
    log:
        f"{LOGS}/plot_variance/all.log",
    conda:
        ENVIRONMENT
    params:
        shown=pick(SETTINGS["figures"], "speaker", "word", "pair"),
        figure=FIGURE,
        code=code("variance/plot_figures"),
    script:
        "../../scripts/variance/plot_figures.py"


VARIANCE_RESULTS = [
    f"{RESULTS}/variance/check.txt",
    *rules.list_tokens.output,
    *rules.tabulate_cells.output,
    *rules.print_shares.output,
    *rules.plot_variance.output,
]
