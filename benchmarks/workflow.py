"""Running the workflow in a folder of its own, and reading what its jobs cost."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.measure import Cost, run

REPOSITORY = Path(__file__).resolve().parents[1]
JOB_ACCOUNT = re.compile(r"cpu ([\d.]+) s, peak ([\d.]+) MB\s*\Z")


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


def jobs_by_rule(folder: Path) -> dict[str, list[tuple[float, float]]]:
    """Each job's CPU seconds and peak megabytes, from the last line of its log."""
    jobs = defaultdict(list)
    for logs in folder.glob("results/*/logs"):
        for log in sorted(logs.rglob("*.log")):
            if account := JOB_ACCOUNT.search(log.read_text(errors="replace")):
                rule = log.relative_to(logs).parts[0].removesuffix(".log")
                jobs[rule].append((float(account[1]), float(account[2])))
    return jobs


def log_times(folder: Path) -> dict[Path, int]:
    """When each job last ran."""
    return {log: log.stat().st_mtime_ns for log in folder.glob("results/*/logs/**/*.log")}
