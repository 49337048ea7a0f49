# The settings and corpora of this run, and the helpers that keep rules to declarations.

import sys
import time
from pathlib import Path

from phonovar.corpus.demo.design import REMARK
from phonovar.corpus.patterns import user_path
from phonovar.corpus.speakers import speaker_table
from phonovar.errors import InputError
from phonovar.names import slug
from phonovar.pipeline.config import is_runnable, resolve
from phonovar.pipeline.ledger import Ledger
from phonovar.pipeline.messages import failures, farewell, heading, say
from phonovar.pipeline.plan import STUDIES, plan
from phonovar.pipeline.provenance import code_digest
from phonovar.pipeline.sharing import shareable
from phonovar.settings import WORKFLOW, model_names, phone_classes
from phonovar.variance.settings import chosen_contrast, contrast_column

STARTED = time.time()
if not is_runnable(sys.executable):
    sys.exit(
        f"Error: Snakemake cannot run scripts with a Python at a path such as {sys.executable}; "
        "start the workflow with phonovar or ./run, which avoid that path"
    )
try:
    SETTINGS = resolve(config, workflow.config_settings.configfiles)
    RESULTS = f"results/{SETTINGS['name']}"
    PLANS = plan(SETTINGS, Path(RESULTS))
    ACTIVE = [study for study in STUDIES if study in PLANS]  # none, with saved voices alone
    FIRST = next(iter(PLANS.values()))
    SPEAKER_TABLE = {}
    if SETTINGS["speaker_table"]:
        SPEAKER_TABLE, notes = speaker_table(
            user_path(SETTINGS["speaker_table"]),
            dict.fromkeys(name for study in ACTIVE for name in PLANS[study].corpus.speakers),
            [*SETTINGS["speaker_columns"], *contrast_column(SETTINGS["variance"])],
        )
        FIRST.corpus.listing.findings.extend(notes)
    CONTRAST = None, {}
    if "variance" in PLANS:
        CONTRAST = chosen_contrast(
            SETTINGS["variance"], PLANS["variance"].corpus.listing.recordings, SPEAKER_TABLE
        )
except InputError as error:
    sys.exit(f"Error: {error}")
say(heading(SETTINGS["name"], PLANS))

WORK, LOGS, BENCHMARKS = f"{RESULTS}/work", f"{RESULTS}/logs", f"{RESULTS}/benchmarks"
VARIANCE, IDENTIFICATION = SETTINGS["variance"], SETTINGS["identification"]
SYNTHETIC = FIRST.synthetic
TABLE = {"remark": REMARK if SYNTHETIC else "", "speakers": SPEAKER_TABLE}
FIGURE = {"remark": TABLE["remark"], "dpi": SETTINGS["figures"]["dpi"]}
ENVIRONMENT = str(WORKFLOW / "envs" / "environment.yaml")
RESOURCES, CAPTIONS = WORKFLOW / "workflow" / "resources", WORKFLOW / "workflow" / "captions"
RECORDS = f".snakemake/phonovar/{SETTINGS['name']}.records"


wildcard_constraints:
    study="variance|identification",
    role="variance|identification|unknown",
    speaker=r"[\w-]+",
    word=r"[\w-]+",
    bpc=r"[\w-]+",
    front_end=r"\w+",
    model=r"\w+",
    duration="[A-Z]+",


def code(script, module=lambda _: ""):
    """A digest of a script and all that it imports, since Snakemake misses an edited module.

    `module` gives one that the script loads by name.
    """
    return lambda w: code_digest(WORKFLOW / "scripts" / f"{script}.py", module(w))


def pick(section, *keys):
    """Settings as one parameter: Snakemake misses two numbers that swap parameters."""
    return {key: section[key] for key in keys}


def needs(role, memory=1, minutes=0.002):
    """Megabytes and minutes for each megabyte of audio, doubled on every retry."""

    def size(wildcards):
        return PLANS[wildcards.get("role", role)].megabytes(wildcards.get("speaker"))

    return {
        "mem_mb": lambda wildcards, attempt: int(500 + memory * size(wildcards)) << attempt - 1,
        "runtime": lambda wildcards, attempt: int(2 + minutes * size(wildcards)) << attempt - 1,
    }


def figure(path, caption, category):
    """A figure as PNG, marked for Snakemake's report, and as PDF."""
    return [shown(f"{RESULTS}/{path}.png", caption, category), f"{RESULTS}/{path}.pdf"]


def shown(path, caption, category):
    labels = {"result": Path(path).name}
    return report(path, caption=f"../captions/{caption}.rst", category=category, labels=labels)


def each_speaker(role, path):
    """The path for every speaker, with the job's own wildcards in its other fields."""
    return lambda w: [
        path.format(**{**w, "role": role, "speaker": s}) for s in PLANS[role].speakers
    ]


def rate(role):
    return lambda _: PLANS[role].corpus.rate


def target(role, results):
    def files(_):
        if role not in PLANS:
            key = "identification.unknown" if role == "unknown" else f"{role}.corpus"
            sys.exit(f"Error: this target needs recordings; set {key} in your config")
        return [*results, f"{RESULTS}/config.yaml", RECORDS]

    return files
