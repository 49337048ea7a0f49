# Ranking the enrolled speakers for recordings of unknown speaker.


SAVED_VOICES = IDENTIFICATION["voices"] and user_path(IDENTIFICATION["voices"])


rule check_unknown:
    input:
        each_speaker("unknown", rules.read_sentences.output.reading),
    output:
        f"{WORK}/unknown/check.json",
    log:
        f"{LOGS}/check_unknown/all.log",
    conda:
        ENVIRONMENT
    params:
        settings=lambda _: {
            "rate": PLANS["unknown"].corpus.rate,
            "phone_set": PLANS["unknown"].corpus.phone_set,
        },
        code=code("unknown/check_unknown"),
    script:
        "../../scripts/unknown/check_unknown.py"


rule enrol:
    """Learn the voices from all of the corpus."""
    input:
        readings=READINGS,
        phones=PHONES,
        checked=f"{WORK}/identification/checked",
    output:
        f"{RESULTS}/identification/voices.npz",
    log:
        f"{LOGS}/enrol/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=2, minutes=0.1),
    params:
        embedding=IDENTIFICATION["embedding"],
        code=code("unknown/enrol"),
    script:
        "../../scripts/unknown/enrol.py"


rule compare_unknown:
    """Here `speaker` is a batch of recordings."""
    input:
        voices=SAVED_VOICES or rules.enrol.output[0],
        reading=f"{WORK}/unknown/sentences/{{speaker}}.json",
        phones=f"{WORK}/unknown/sentences/{{speaker}}.npz",
        checked=f"{WORK}/unknown/checked",
    output:
        ranking=f"{WORK}/unknown/ranking/{{speaker}}.csv",
        phones=f"{WORK}/unknown/phones/{{speaker}}.csv",
    log:
        f"{LOGS}/compare_unknown/{{speaker}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("unknown", memory=4),
    params:
        recordings=lambda w: PLANS["unknown"].speakers[w.speaker],
        table=TABLE,
        code=code("unknown/compare"),
    script:
        "../../scripts/unknown/compare.py"


rule rank:
    input:
        ranking=each_speaker("unknown", rules.compare_unknown.output.ranking),
        phones=each_speaker("unknown", rules.compare_unknown.output.phones),
    output:
        ranking=shown(f"{RESULTS}/unknown/ranking.csv", "ranking", "Past the paper"),
        phones=f"{RESULTS}/unknown/phones.csv",
    log:
        f"{LOGS}/rank/all.log",
    conda:
        ENVIRONMENT
    params:
        code=code("unknown/rank"),
    script:
        "../../scripts/unknown/rank.py"


UNKNOWN_RESULTS = [f"{RESULTS}/unknown/check.txt", *rules.rank.output]
