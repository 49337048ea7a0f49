# Ranking the enrolled speakers for recordings of unknown speaker.


rule survey_unknown:
    input:
        f"{WORK}/unknown/spectra/unknown.json",
    output:
        survey=f"{WORK}/unknown/survey.json",
        text=f"{RESULTS}/unknown/check.txt",
    log:
        f"{LOGS}/survey_unknown/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("unknown"),
    params:
        job("survey_unknown", **listed("unknown")),
    script:
        "../../scripts/survey_unknown.py"


rule enrol:
    """Train the enhanced system on both training sets, for recordings of unknown speaker."""
    input:
        segments=SEGMENTS,
        spectra=SPECTRA,
    output:
        f"{WORK}/identification/enhanced/enrolled.npz",
    log:
        f"{LOGS}/enrol/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("identification", memory=3, minutes=0.04),
    params:
        job("enrol", classes=CLASSES),
    script:
        "../../scripts/enrol.py"


rule rank_speakers:
    input:
        system=rules.enrol.output[0],
        segments=f"{WORK}/unknown/spectra/unknown.npz",
        reading=f"{WORK}/unknown/spectra/unknown.json",
        enrolled=each_speaker("identification", rules.sentence_features.output.reading),
        checked=f"{WORK}/unknown/checked",
    output:
        shown(f"{RESULTS}/unknown/ranking.csv", "ranking", "Past the paper"),
    log:
        f"{LOGS}/rank_speakers/all.log",
    conda:
        ENVIRONMENT
    resources:
        **needs("unknown", memory=4),
    params:
        job("rank_speakers", classes=CLASSES, speakers=SPEAKER_TABLE),
    script:
        "../../scripts/rank_speakers.py"
