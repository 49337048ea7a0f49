# The settings and corpora of this run, and the helpers that keep rules to declarations.

import json
import sys
import time
from pathlib import Path

ROOT = Path(str(workflow.current_basedir)).parents[1]
IS_CHECKOUT = (ROOT / "phonovar").is_dir()
if IS_CHECKOUT:
    sys.path.insert(0, str(ROOT))

from phonovar.config import model_names, resolve
from phonovar.corpus.patterns import user_path
from phonovar.demo.design import REMARK
from phonovar.errors import InputError
from phonovar.formats.sheets import read_speaker_table
from phonovar.plan import STUDIES, plan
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


wildcard_constraints:
    study="variance|identification",
    role="variance|identification|unknown",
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


def target(role, results):
    if role not in CORPORA:
        key = "identification.unknown" if role == "unknown" else f"{role}.corpus"
        sys.exit(f"Error: this target needs recordings; set {key} in your config")
    return [*results, f"{RESULTS}/config.yaml"]
