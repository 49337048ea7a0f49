# What the first jobs depend on. Corpus files are not inputs: a stamp stands in for them.

from phonovar.corpus import aligned
from phonovar.corpus.public import public_corpus
from phonovar.plan import stamp

# Snakemake tells a changed setting only by its records. If they are gone, this file is new too,
# and being an input of every first job, it has everything made again.
RECORDS = f".snakemake/phonovar/{SETTINGS['name']}.records"
if not Path(RECORDS).exists():
    Path(RECORDS).parent.mkdir(parents=True, exist_ok=True)
    Path(RECORDS).touch()


def source_files(role, speaker):
    """What has to be made before a speaker's recordings can be read."""
    corpus = CORPORA[role]
    if corpus.synthetic:
        return [f"{RESULTS}/{role}/corpus/{speaker}"]
    if corpus.folder:
        ready = f"{WORK}/{corpus.source}.ready"
        if not public_corpus(corpus.source).is_in(corpus.folder):
            forget(ready)
        return [ready, *([f"{WORK}/vcc2016-labels"] if role == "identification" else [])]
    if "transcripts" in corpus.mapping:
        alignment = f"{WORK}/{role}/alignment/{speaker}.json"
        if any(aligned.is_missing(Path(r.labels)) for r in corpus.speakers[speaker]):
            forget(alignment)
        return [alignment]
    return [RECORDS]


def forget(output):
    """Have a job run again because what it made beside its output is gone.

    Corpora and corrected TextGrids cannot be outputs themselves: Snakemake deletes those.
    """
    if (
        workflow.is_main_process
        and Path(output).exists()
        and Path(output).stat().st_mtime < STARTED
    ):
        Path(output).unlink()


def recordings(role, speaker):
    corpus = CORPORA[role]
    return {"recordings": corpus.speakers[speaker], "stamp": corpus.stamp(speaker)}


def sentences(role, speaker):
    """All that a speaker's phone segments depend on."""
    mapping = CORPORA[role].mapping
    return recordings(role, speaker) | {
        "aligned": "transcripts" in mapping,
        "rate": CORPORA[role].rate,
        "phone_set": CORPORA[role].phone_set,
        "phones": mapping.get("phones", {}),
        "time_unit": mapping.get("time_unit"),
    }


def tokens(speaker):
    """All that a speaker's cepstra depend on."""
    corpus = CORPORA["variance"]
    return recordings("variance", speaker) | {
        **pick(VARIANCE, "order", "sessions", "min_length"),
        "rate": corpus.rate,
        "vocalic": None if corpus.mapping.get("spans") == "vocalic" else VARIANCE["vocalic"],
    }


def transcripts(role, speaker):
    """All that a speaker's alignment depends on."""
    dictionary = CORPORA[role].mapping.get("dictionary")
    paths = [user_path(dictionary)] if dictionary else []
    corrections = [aligned.correction(Path(r.labels)) for r in CORPORA[role].speakers[speaker]]
    return recordings(role, speaker) | {
        "dictionary": paths[0] if paths else None,
        "dictionary_stamp": stamp(paths),
        "corrections": corrections,
    }


def listed(role):
    """What the check needs from a corpus's listing; a skipped study has none to give."""
    keys = ("findings", "rate", "phone_set")
    return {key: getattr(CORPORA[role], key) for key in keys} if role in CORPORA else {}
