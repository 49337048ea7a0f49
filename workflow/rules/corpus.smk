# Making, fetching, aligning and checking the corpora.


localrules:
    download,
    gate,
    check,


rule synthesise:
    input:
        RECORDS,
    output:
        directory(f"{RESULTS}/{{study}}/corpus/{{speaker}}"),
    log:
        f"{LOGS}/synthesise/{{study}}.{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("variance"),
    params:
        job(
            "synthesise",
            **pick(SETTINGS["demo"], "seed", "token_variation"),
            design=lambda w: {
                k: v for k, v in SETTINGS["demo"][w.study].items() if k != "speakers"
            },
        ),
    script:
        "../../scripts/synthesise.py"


rule download:
    input:
        RECORDS,
    output:
        touch(f"{WORK}/{{corpus,fsdd|vcc2016}}.ready"),
    log:
        f"{LOGS}/download/{{corpus}}.log",
    conda:
        ENVIRONMENT
    params:
        job(
            "download",
            addresses=lambda w: SETTINGS["downloads"][w.corpus],
            data_dir=user_path(SETTINGS["data_dir"]),
        ),
    script:
        "../../scripts/download.py"


rule vcc2016_labels:
    input:
        RESOURCES / "vcc2016-phones.csv.gz",
        RECORDS,
    output:
        directory(f"{WORK}/vcc2016-labels"),
    log:
        f"{LOGS}/vcc2016_labels/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=0, minutes=0),
    params:
        job("vcc2016_labels"),
    script:
        "../../scripts/vcc2016_labels.py"


rule align:
    input:
        RECORDS,
    output:
        f"{WORK}/{{role}}/alignment/{{speaker}}.json",
    log:
        f"{LOGS}/align/{{role}}.{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", minutes=0.5),
    params:
        job("align", given=lambda w: transcripts(w.role, w.speaker)),
    script:
        "../../scripts/align.py"


rule gate:
    """Stop the run if a corpus has a problem."""
    input:
        f"{WORK}/{{role}}/survey.json",
    output:
        touch(f"{WORK}/{{role}}/checked"),
    log:
        f"{LOGS}/gate/{{role}}.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        job("gate", results=RESULTS),
    script:
        "../../scripts/gate.py"


rule check:
    """A quick look at the corpora before the long run."""
    input:
        surveys=expand(f"{WORK}/{{role}}/survey.json", role=CORPORA),
        spans=[f"{RESULTS}/variance/spans.png"] if "variance" in ACTIVE else [],
    log:
        f"{LOGS}/check/all.log",
    conda:
        ENVIRONMENT
    params:
        job("check", roles=list(CORPORA), results=RESULTS),
    script:
        "../../scripts/check.py"
