# Ranking the enrolled speakers for recordings of unknown speaker.


rule check_unknown:
    input:
        f"{WORK}/unknown/sentences/unknown.json",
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
        frames=each_speaker(
            "identification", f"{WORK}/identification/features/spectra/{{speaker}}.npy"
        ),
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
        **needs("identification", memory=6, minutes=0.04),
    params:
        classes=CLASSES,
        rate=rate("identification"),
        code=code("unknown/enrol"),
    script:
        "../../scripts/unknown/enrol.py"


rule rank:
    input:
        voices=rules.enrol.output[0],
        reading=f"{WORK}/unknown/sentences/unknown.json",
        phones=f"{WORK}/unknown/sentences/unknown.npz",
        checked=f"{WORK}/unknown/checked",
    output:
        shown(f"{RESULTS}/unknown/ranking.csv", "ranking", "Past the paper"),
    log:
        f"{LOGS}/rank/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("unknown", memory=4),
    params:
        table=TABLE,
        code=code("unknown/rank"),
    script:
        "../../scripts/unknown/rank.py"


UNKNOWN_RESULTS = [f"{RESULTS}/unknown/check.txt", *rules.enrol.output, *rules.rank.output]
