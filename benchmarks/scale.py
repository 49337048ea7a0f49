"""How the workflow's cost grows with the corpus, on synthetic speech."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks import corpora, library
from benchmarks.display import hardware, progress, table
from benchmarks.measure import CommandFailed, Cost
from benchmarks.workflow import jobs_by_rule, log_times, snakemake

# One of each kind of arithmetic: full covariance, a large mixture, and several states.
MODELS = ["V1f", "V8", "L3s222"]
RULES = ("read_sentences", "features", "token_features", "train", "grow")
# The library comes last, as its memory would show in the peak of every later command.
CASES = (
    *("base", "speakers-50", "speakers-105", "sentences", "tokens"),
    *("files", "hour", "cores", "idle", "library"),
)


@dataclass
class Cases:
    folder: Path
    shrink: int = 1  # divides the number of sentences, takes, files and seconds
    enhanced: bool = False
    runs: list[list[str]] = field(default_factory=list)
    rules: list[list[str]] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)

    def run(self, case: str) -> None:
        folder, both = self.folder / case, ["variance", "identification"]
        match case:
            case "base":
                self._measure("Base: 5 speakers, 32 tokens a cell", folder, both, self._demo())
            case "speakers-50" | "speakers-105":
                count = int(case.removeprefix("speakers-"))
                self._measure(f"{count} speakers", folder, both[1:], self._demo(speakers=count))
            case "sentences":
                config = self._demo(sentences=2000)
                self._measure("2,000 sentences a speaker", folder, both[1:], config)
            case "tokens":
                self._measure("320 tokens a cell", folder, both[:1], self._demo(takes=80))
            case "files":
                config = corpora.many_files(folder, 30_000 // self.shrink)
                cost = snakemake(folder, both[1:], config, ["--dry-run"])
                self._record("Dry run on 30,000 recordings", cost)
            case "hour":
                config = corpora.long_recordings(folder, 3600 / self.shrink)
                config["identification"]["models"] = MODELS
                self._measure("An hour at 48 kHz in each study", folder, both, config)
            case "cores":
                one = self._measure("Whole demo, one core", folder, [], self._whole(), cores=1)
                two = self._measure(
                    "Whole demo, two cores", self.folder / "done", [], self._whole()
                )
                self.extras.append(f"Two cores give {one.wall / two.wall:.2f}x the speed of one.\n")
            case "idle":
                if not (done := self.folder / "done").exists():
                    snakemake(done, [], self._whole())
                before = log_times(done)
                cost = snakemake(done, [], self._whole())
                if again := len(log_times(done).items() - before.items()):
                    raise CommandFailed(f"a second run had nothing to do, yet ran {again} jobs")
                self._record("Whole demo, nothing to do", cost)
            case "library":
                rows = library.rows((5, 50), MODELS, max(50 // self.shrink, 2))
                self.extras.append(table(library.HEAD, rows))
        shutil.rmtree(folder, ignore_errors=True)

    def report(self) -> str:
        runs = table(("Case", "Wall (s)", "CPU (s)", "Peak (MB)"), self.runs)
        rules = table(("Seconds by rule", *RULES), self.rules)
        parts = [runs] * bool(self.runs) + [rules] * bool(self.rules) + self.extras
        if self.shrink > 1:
            parts.append(f"A trial: the sizes are about 1/{self.shrink} of those named.\n")
        types = f"All but the whole demo use {', '.join(MODELS)}."
        return "\n".join([*parts, f"{types} {hardware()}"])

    def _demo(self, speakers: int = 5, sentences: int = 200, takes: int = 8) -> dict[str, Any]:
        sentences, takes = max(sentences // self.shrink, 4), max(takes // self.shrink, 1)
        return {
            "demo": {
                "variance": {"speakers": 11, "sessions": 4, "takes": takes},
                "identification": {"speakers": speakers, "sentences": sentences},
            },
            "identification": {"models": MODELS, "sentences_per_set": "all"},
        }

    def _whole(self) -> dict[str, Any]:
        return self._demo() if self.shrink > 1 else {"name": "demo"}

    def _measure(
        self, name: str, folder: Path, targets: Sequence[str], config: dict, cores: int = 2
    ) -> Cost:
        if self.enhanced and "identification" in targets:
            targets = [*targets, "enhanced"]
        cost = snakemake(folder, targets, config, cores=cores)
        self._record(name, cost)
        jobs = jobs_by_rule(folder)
        self.rules.append(
            [name, *(f"{sum(jobs[rule]):.1f}" if jobs[rule] else "" for rule in RULES)]
        )
        return cost

    def _record(self, name: str, cost: Cost) -> None:
        self.runs.append([name, f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{cost.peak:.0f}"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES, help="by default all")
    parser.add_argument("--enhanced", action="store_true", help="also run the enhanced system")
    parser.add_argument("--shrink", type=int, default=1, help="divide the sizes, for a quick trial")
    options = parser.parse_args()
    failed = []
    with tempfile.TemporaryDirectory(prefix="phonovar-scale-") as folder:
        cases = Cases(Path(folder), max(options.shrink, 1), options.enhanced)
        for case in sorted(set(options.cases), key=CASES.index):
            progress(case)
            try:
                cases.run(case)
            except CommandFailed as error:
                progress(str(error))
                failed.append(case)
    print(cases.report())
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
