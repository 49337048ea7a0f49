"""Time the workflow beside an earlier checkout of it, in CPU seconds."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from benchmarks.display import hardware, progress, table
from benchmarks.measure import run
from benchmarks.workflow import REPOSITORY


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.release", description=__doc__)
    parser.add_argument("earlier", type=Path, help="a checkout, as from `git worktree add`")
    parser.add_argument("--data", type=Path, required=True, help="holds vcc2016/ and words/")
    options = parser.parse_args()
    data = options.data.resolve()
    words = {"audio": f"{data}/words/{{speaker}}/{{word}}_{{take}}.flac"}
    cases: dict[str, dict[str, Any]] = {
        "identification": {"data_dir": str(data), "identification": {"corpus": "vcc2016"}},
        "variance": {"variance": {"corpus": words}},
        "all": {},
    }
    rows = []
    for target, config in cases.items():
        progress(target)
        then, now = (_cpu(root, target, config) for root in (options.earlier.resolve(), REPOSITORY))
        rows.append([target, f"{now:.1f}", f"{then:.1f}", f"{then / now:.2f}x"])
    print(table(("Target", "Now (s)", "Earlier (s)", "Ratio"), rows), hardware())


def _cpu(root: Path, target: str, config: dict[str, Any]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "study.yaml").write_text(yaml.safe_dump(config))
        command = [sys.executable, "-m", "snakemake", target, "-s", root / "Snakefile"]
        return run([*command, "--cores", 2, "--configfile", "study.yaml"], Path(folder)).cpu


if __name__ == "__main__":
    main()
