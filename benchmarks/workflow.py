"""Running the workflow in a folder of its own."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.measure import REPOSITORY, Cost, run

CONFIG, RESULTS = "study.yaml", "results/study"


def snakemake(
    folder: Path,
    targets: Sequence[str],
    config: dict[str, Any],
    options: Sequence[str] = (),
    cores: int = 2,
    checkout: Path = REPOSITORY,
) -> Cost:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG).write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", *targets, "-s", checkout / "Snakefile"]
    return run([*command, "--cores", cores, "--configfile", CONFIG, *options], folder, checkout)
