"""The workflow beside an earlier checkout of it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.corpora import Config
from benchmarks.display import Row
from benchmarks.measure import REPOSITORY
from benchmarks.workflow import RESULTS, snakemake


def words(earlier: Path, folder: Path) -> list[Row]:
    config = {"variance": {"corpus": {"audio": f"{folder}/{{speaker}}/{{word}}_{{take}}.flac"}}}
    return [_row("`snakemake variance` on the words", "variance", config, earlier)]


def demo(earlier: Path) -> list[Row]:
    return [_row("The whole demo", "all", {}, earlier)]


def _row(work: str, target: str, config: Config, earlier: Path) -> Row:
    """Ours runs before and after the other, as a machine's speed drifts."""
    runs = (_run(root, target, config) for root in (REPOSITORY, earlier, REPOSITORY))
    (first, ours), (then, theirs), (second, _) = runs
    return Row(work, (first + second) / 2, "Earlier checkout", then, ours, theirs)


def _run(checkout: Path, target: str, config: Config) -> tuple[float, str]:
    with TemporaryDirectory() as folder:
        cost = snakemake(Path(folder), [target], config, checkout=checkout)
        cells = pd.read_csv(Path(folder, RESULTS, "variance/cells.csv"))
        found = f"{cells.states.mean():.1f} states, share {cells.repetition_percent.mean():.1f}%"
        for path in Path(folder, RESULTS).glob("identification/scores.csv"):
            scores = pd.read_csv(path).query("duration == 'ALL'").score
            found += f", score {scores.mean():.4f}"
        return cost.cpu, found
