# The second paper: from sentences to every system's scores.


CLASSES, MODELS = phone_classes(IDENTIFICATION), model_names(IDENTIFICATION)
CLASS_OF = {slug(name): name for name in CLASSES}
# Besides the paper's, "mfcc", which read_sentences takes while it has the audio at hand.
FRONT_ENDS = {"voice": "phonovar.features.excitation:VOICE"}
# Each system's class, its settings and its front end.
SYSTEMS = {
    model: (
        "phonovar.identification.hmms:HmmSystem",
        {"model": model, "passes": IDENTIFICATION["passes"]},
        "mfcc",
    )
    for model in MODELS
}
SYSTEMS["enhanced"] = "phonovar.identification.voices.system:EnhancedSystem", {}, "voice"
FRAMES = f"{WORK}/identification/features/{{front_end}}/{{speaker}}.npy"
READINGS = each_speaker("identification", rules.read_sentences.output.reading)
PHONES = each_speaker("identification", rules.read_sentences.output.phones)


rule split:
    """Deal the sentences into sets, and check all speakers' together."""
    input:
        readings=READINGS,
        phones=PHONES,
    output:
        split=f"{WORK}/identification/split.json",
        check=f"{WORK}/identification/check.json",
    log:
        f"{LOGS}/split/all.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        settings=lambda _: {
            **pick(IDENTIFICATION, "sentences_per_set", "sessions"),
            "classes": CLASSES,
            "enrolling": "unknown" in PLANS,
            "phone_set": PLANS["identification"].corpus.phone_set,
            "rate": PLANS["identification"].corpus.rate,
        },
        code=code("identification/split"),
    script:
        "../../scripts/identification/split.py"


rule list_sets:
    input:
        rules.split.output.split,
    output:
        f"{RESULTS}/identification/sets.csv",
    log:
        f"{LOGS}/list_sets/all.log",
    conda:
        ENVIRONMENT
    params:
        table=TABLE,
        code=code("identification/list_sets"),
    script:
        "../../scripts/identification/list_sets.py"


rule features:
    input:
        receipts=lambda w: PLANS["identification"].receipts(w.speaker),
        reading=f"{WORK}/identification/sentences/{{speaker}}.json",
        phones=f"{WORK}/identification/sentences/{{speaker}}.npz",
    output:
        FRAMES,
    log:
        f"{LOGS}/features/{{front_end}}.{{speaker}}.log",
    benchmark:
        f"{BENCHMARKS}/features/{{front_end}}.{{speaker}}.tsv"
    wildcard_constraints:
        front_end="|".join(FRONT_ENDS),
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=6, minutes=0.02),
    params:
        front_end=lambda w: FRONT_ENDS[w.front_end],
        rate=rate("identification"),
        code=code("identification/features", lambda w: FRONT_ENDS[w.front_end]),
    script:
        "../../scripts/identification/features.py"


rule gather:
    """All speakers' segments of one class, by set, ready for the training jobs."""
    input:
        frames=each_speaker("identification", FRAMES),
        phones=PHONES,
        split=rules.split.output.split,
        checked=f"{WORK}/identification/checked",
    output:
        trials=f"{WORK}/identification/speech/{{front_end}}/{{bpc}}.npz",
        frames=f"{WORK}/identification/speech/{{front_end}}/{{bpc}}.npy",
    log:
        f"{LOGS}/gather/{{front_end}}.{{bpc}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2),
    params:
        settings=lambda w: {
            "classes": CLASSES,
            "bpc": CLASS_OF[w.bpc],
            "rate": PLANS["identification"].corpus.rate,
        },
        code=code("identification/gather"),
    script:
        "../../scripts/identification/gather.py"


SPEECH = {
    name: {
        key: expand(path, front_end=name, bpc=CLASS_OF) for key, path in rules.gather.output.items()
    }
    for name in ["mfcc", *FRONT_ENDS]
}


rule train:
    """Fit and score one system, in both replications."""
    input:
        unpack(lambda w: SPEECH[SYSTEMS[w.model][2]]),
    output:
        scores=f"{WORK}/identification/scores/{{model}}.npz",
        models=directory(f"{WORK}/identification/models/{{model}}"),
    log:
        f"{LOGS}/train/{{model}}.log",
    benchmark:
        f"{BENCHMARKS}/train/{{model}}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2, minutes=0.03),
    params:
        system=lambda w: SYSTEMS[w.model][0],
        settings=lambda w: SYSTEMS[w.model][1],
        code=code("identification/train", lambda w: SYSTEMS[w.model][0]),
    script:
        "../../scripts/identification/train.py"
