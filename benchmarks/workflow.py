"""Running the workflow in a folder of its own, and reading what its jobs cost."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.measure import Cost, run

REPOSITORY = Path(__file__).resolve().parents[1]


def snakemake(
    folder: Path,
    targets: Sequence[str],
    config: dict[str, Any],
    options: Sequence[str] = (),
    cores: int = 2,
    examples: Sequence[str] = (),
) -> Cost:
    """`config` overrides the files that `examples` names."""
    folder.mkdir(parents=True, exist_ok=True)
    own = folder / "benchmark.yaml"
    if config and not own.exists():
        own.write_text(yaml.safe_dump(config))
    files = [REPOSITORY / "examples" / name for name in examples] + [own] * bool(config)
    command = [sys.executable, "-m", "snakemake", *targets, "-s", REPOSITORY / "Snakefile"]
    command += ["-d", folder, "--cores", cores, "--configfile", *files, *options]
    return run(command, folder)


def jobs_by_rule(folder: Path) -> dict[str, list[float]]:
    """The seconds of each job whose rule Snakemake benchmarks."""
    jobs = defaultdict(list)
    for path in folder.glob("results/*/benchmarks/*/*.tsv"):
        jobs[path.parent.name].append(float(path.read_text().splitlines()[1].split()[0]))
    return jobs


def log_times(folder: Path) -> dict[Path, int]:
    """When each job last ran."""
    return {log: log.stat().st_mtime_ns for log in folder.glob("results/*/logs/**/*.log")}
