# The settings and corpora of this run, and the helpers that keep rules to declarations.

import json
import os
import shlex
import shutil
import sys
import time
from pathlib import Path

ROOT = Path(str(workflow.current_basedir)).parents[1]
IS_CHECKOUT = (ROOT / "phonovar").is_dir()
if IS_CHECKOUT:
    sys.path.insert(0, str(ROOT))

from phonovar.config import model_names, resolve
from phonovar.corpus import aligned
from phonovar.corpus.patterns import user_path
from phonovar.corpus.public import public_corpus
from phonovar.demo.design import REMARK
from phonovar.errors import InputError
from phonovar.formats.files import write_text
from phonovar.formats.sheets import read_speaker_table
from phonovar.plan import STUDIES, plan, stamp
from phonovar.provenance import code_digest, code_version

STARTED = time.time()
try:
    SETTINGS = resolve(config, workflow.config_settings.configfiles)
    RESULTS = f"results/{SETTINGS['name']}"
    CORPORA = plan(SETTINGS, Path(RESULTS))
    table = SETTINGS["speaker_table"]
    SPEAKER_TABLE = read_speaker_table(user_path(table)) if table else {}
except InputError as error:
    sys.exit(f"Error: {error}")

WORK, LOGS = f"{RESULTS}/work", f"{RESULTS}/logs"
VARIANCE, IDENTIFICATION = SETTINGS["variance"], SETTINGS["identification"]
ACTIVE = [study for study in STUDIES if study in CORPORA]
CLASSES, MODELS = sorted(set(IDENTIFICATION["classes"])), model_names(IDENTIFICATION)
# In the order of the second paper's figures.
DURATIONS = ["ALL", "LONG", "MED", "SHORT"]
SYNTHETIC = CORPORA[ACTIVE[0]].synthetic
TABLE = {"remark": REMARK if SYNTHETIC else "", "speakers": SPEAKER_TABLE}
FIGURE = {"remark": TABLE["remark"], "dpi": SETTINGS["figures"]["dpi"]}
ENVIRONMENT = str(ROOT / "envs" / "environment.yaml")
SCRIPTS = ROOT / "scripts"
RESOURCES, CAPTIONS = ROOT / "workflow" / "resources", ROOT / "workflow" / "captions"
IN_CONDA = any(m.name == "CONDA" for m in workflow.deployment_settings.deployment_method)
# Not parameters, or another path to the same Python would have every model trained again.
os.environ.update(
    PHONOVAR_PYTHON="python" if IN_CONDA else sys.executable, PHONOVAR_SCRIPTS=str(SCRIPTS)
)

# Jobs on Linux keep the memory of freed arrays, and take more in large pages. Otherwise page
# faults are a fifth of a training job.
MALLOC = {"hugetlb": 1, "top_pad": 2**24, "trim_threshold": 2**27, "mmap_threshold": 2**25}
os.environ.setdefault(
    "GLIBC_TUNABLES", ":".join(f"glibc.malloc.{k}={v}" for k, v in MALLOC.items())
)

# Snakemake leaves Python's path unquoted in the command of a script. A relative one has no space.
if shlex.quote(sys.executable) != sys.executable:
    wrapper = Path(".snakemake/phonovar/python")
    if workflow.is_main_process:
        write_text(wrapper, f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        wrapper.chmod(0o755)
    sys.executable = str(wrapper)

# Snakemake tells a changed setting only by its records. If they are gone, this file is new too,
# and being an input of every first job, it has everything made again.
RECORDS = f".snakemake/phonovar/{SETTINGS['name']}.records"
if not Path(RECORDS).exists():
    Path(RECORDS).parent.mkdir(parents=True, exist_ok=True)
    Path(RECORDS).touch()


wildcard_constraints:
    study="variance|identification",
    role="identification|unknown",
    speaker=r"[\w-]+",
    cell=r"[\w.-]+",
    bpc="[A-Z]+",
    model=r"\w+",
    duration="[A-Z]+",
    number=r"\d",


def job(script, **settings):
    """A rule's one parameter: the code it runs and just the settings it uses, as canonical JSON.

    Snakemake misses swapped parameters and edited modules, but never a changed string.
    A setting may be a function of the wildcards.
    """

    def describe(wildcards):
        values = {k: v(wildcards) if callable(v) else v for k, v in settings.items()}
        return json.dumps({"code": code_digest(SCRIPTS / f"{script}.py"), **values}, sort_keys=True)

    return describe


def pick(section, *keys):
    return {key: section[key] for key in keys}


def needs(role, memory=1, minutes=0.002):
    """Megabytes and minutes for each megabyte of audio, doubled on every retry."""
    sizes = {}

    def size(wildcards):
        corpus = CORPORA.get(wildcards.get("role") or wildcards.get("study") or role)
        key = id(corpus), wildcards.get("speaker")
        if key not in sizes:
            sizes[key] = corpus.megabytes(key[1]) if corpus else 0
        return sizes[key]

    return {
        "mem_mb": lambda wildcards, attempt: int(500 + memory * size(wildcards)) << attempt - 1,
        "runtime": lambda wildcards, attempt: int(2 + minutes * size(wildcards)) << attempt - 1,
    }


def figure(path, caption, category, **labels):
    """A figure as PNG, marked for Snakemake's report, and as PDF."""
    return [shown(f"{RESULTS}/{path}.png", caption, category, **labels), f"{RESULTS}/{path}.pdf"]


def shown(path, caption, category, **labels):
    labels = {"result": Path(path).name, **labels}
    return report(path, caption=f"../captions/{caption}.rst", category=category, labels=labels)


def each_speaker(role, path):
    return lambda _: [path.replace("{speaker}", speaker) for speaker in CORPORA[role].speakers]


def cells(speaker):
    return CORPORA["variance"].cells(speaker, VARIANCE["sessions"])


def each_cell(path):
    """The path for the cells of the job's speaker or, if it has none, of all speakers."""
    return lambda wildcards: [
        path.format(speaker=speaker, cell=cell)
        for speaker in ([wildcards.speaker] if wildcards else CORPORA["variance"].speakers)
        for cell in cells(speaker)
    ]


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
        "phone_set": mapping.get("phone_set", "arpabet"),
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


def target(role, results):
    if role not in CORPORA:
        key = "identification.unknown" if role == "unknown" else f"{role}.corpus"
        sys.exit(f"Error: this target needs recordings; set {key} in your config")
    return [*results, f"{RESULTS}/config.yaml"]


def remove_skipped_demo():
    """Synthetic results from an earlier run must not stay beside real ones."""
    for study in [] if SYNTHETIC else STUDIES:
        if any(Path(RESULTS, study, "corpus").glob("syn[0-9]*/.snakemake_timestamp")):
            # Aligned TextGrids may hold the user's corrections.
            stale = [path for path in Path(RESULTS, study).iterdir() if path.name != "aligned"]
            for path in [*stale, Path(RESULTS, "report.html"), Path(RESULTS, "claims.csv")]:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
