# Making, fetching and checking the corpora.


rule mark_records:
    """Snakemake tells a changed setting only by its records, so if they are gone all is remade."""
    output:
        touch(RECORDS),
    localrule: True


rule synthesise:
    input:
        RECORDS,
    output:
        f"{RESULTS}/{{study}}/corpus/{{speaker}}/.synthesised",
    log:
        f"{LOGS}/synthesise/{{study}}.{{speaker}}.log",
    conda:
        ENVIRONMENT
    params:
        voice=pick(SETTINGS["demo"], "seed", "token_variation"),
        design=lambda w: {k: v for k, v in SETTINGS["demo"][w.study].items() if k != "speakers"},
        code=code("corpus/synthesise"),
    script:
        "../../scripts/corpus/synthesise.py"


PUBLIC = {own.corpus.source: SETTINGS[role]["corpus"] for role, own in PLANS.items() if own.receipt}


rule download:
    """The corpus is no output, as Snakemake would delete it; the receipt in its folder is."""
    output:
        f"{Path(user_path(SETTINGS['data_dir']), '{corpus}', '.downloaded')}",
    log:
        f"{LOGS}/download/{{corpus}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        source=lambda w: {
            "corpus": PUBLIC[w.corpus],
            "addresses": SETTINGS["downloads"].get(w.corpus, []),
        },
    script:
        "../../scripts/corpus/download.py"


rule read_sentences:
    """Check one speaker's audio and labels, label what has none, and take the paper's features."""
    input:
        lambda w: PLANS[w.role].receipts(w.speaker),
        RECORDS,
    output:
        reading=f"{WORK}/{{role}}/sentences/{{speaker}}.json",
        phones=f"{WORK}/{{role}}/sentences/{{speaker}}.npz",
        mfcc=f"{WORK}/{{role}}/features/mfcc/{{speaker}}.npy",
        memo=f"{WORK}/{{role,identification|unknown}}/memos/{{speaker}}.json",
    log:
        f"{LOGS}/read_sentences/{{role}}.{{speaker}}.log",
    benchmark:
        f"{BENCHMARKS}/read_sentences/{{role}}.{{speaker}}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=6, minutes=0.5),
    params:
        recordings=lambda w: PLANS[w.role].speakers[w.speaker],
        stamp=lambda w: PLANS[w.role].stamp(w.speaker),
        reading=lambda w: PLANS[w.role].reading,
        code=code("corpus/read_sentences"),
    script:
        "../../scripts/corpus/read_sentences.py"


rule describe_corpus:
    """No analysis waits for this, so a file that is merely left out reruns none."""
    input:
        f"{WORK}/{{role}}/check.json",
    output:
        summary=f"{WORK}/{{role}}/summary.json",
        text=f"{RESULTS}/{{role}}/check.txt",
    log:
        f"{LOGS}/describe_corpus/{{role}}.log",
    priority: 4
    localrule: True
    conda:
        ENVIRONMENT
    params:
        findings=lambda w: PLANS[w.role].corpus.listing.findings,
        code=code("corpus/describe"),
    script:
        "../../scripts/corpus/describe.py"


rule pass_check:
    """Stop the run if a corpus has a problem."""
    input:
        f"{WORK}/{{role}}/check.json",
    output:
        touch(f"{WORK}/{{role}}/checked"),
    log:
        f"{LOGS}/pass_check/{{role}}.log",
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    params:
        problems=lambda w: PLANS[w.role].problems,
        code=code("corpus/pass_check"),
    script:
        "../../scripts/corpus/pass_check.py"


CHECK_DETAILS = {
    "variance": ["variance/tokens.csv", "variance/spans.png"],
    "identification": ["identification/sets.csv"],
}


rule check:
    """A quick look at the corpora before the long run."""
    input:
        summaries=expand(rules.describe_corpus.output.summary, role=PLANS),
        texts=expand(rules.describe_corpus.output.text, role=PLANS),
        details=[f"{RESULTS}/{name}" for study in ACTIVE for name in CHECK_DETAILS[study]],
        records=RECORDS,
    log:
        f"{LOGS}/check/all.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/corpus/check.py"
