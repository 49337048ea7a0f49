"""Whether the workflow's time and memory grow no faster than its input, up to large sizes."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.display import hardware, progress, table
from benchmarks.measure import Cost
from benchmarks.workflow import snakemake


class Case(NamedTuple):
    size: int
    unit: str
    corpus: Callable[[Path, int], corpora.Config]
    arguments: tuple[str, ...]


CASES = {
    "takes": Case(200, "takes in a cell", lambda f, n: corpora.words(f, 2, 4, n), ("all",)),
    "words": Case(1000, "words", lambda f, n: corpora.words(f, 2, n, 5), ("all",)),
    "voices": Case(500, "enrolled speakers", partial(corpora.sentences, count=8), ("voices",)),
    "questioned": Case(10_000, "questioned files", corpora.questioned, ("unknown",)),
    "hour": Case(3600, "seconds in a recording", corpora.long_recordings, ("all",)),
    "files": Case(30_000, "recordings, dry run", corpora.many_files, ("all", "--dry-run")),
}
HEAD = ("Size", "Target", "CPU at a tenth (s)", "CPU (s)", "Wall (s)", "Largest job (MB)")


def cost(case: Case, size: int) -> Cost:
    with TemporaryDirectory() as folder:
        return snakemake(Path(folder), case.arguments, case.corpus(Path(folder), size))


def cores() -> str:
    with TemporaryDirectory() as folder:
        one, two = (snakemake(Path(folder, str(n)), [], {}, cores=n) for n in (1, 2))
        idle = snakemake(Path(folder, "2"), [], {})
    return (
        f"The demo takes {one.wall:.0f} s on one core and {two.wall:.0f} s on two "
        f"({one.wall / two.wall:.2f}x), and {idle.wall:.1f} s when there is nothing to do."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=[*CASES, "cores"], help="by default all")
    chosen, rows = parser.parse_args().cases or [*CASES, "cores"], []
    for case in (CASES[name] for name in chosen if name in CASES):
        small, large = cost(case, case.size // 10), cost(case, case.size)
        figures = (f"{own:.0f}" for own in (small.cpu, large.cpu, large.wall, large.peak))
        rows.append([f"{case.size:,} {case.unit}", f"`{case.arguments[0]}`", *figures])
        progress(" ".join(rows[-1]))
    print(table(HEAD, rows), cores() if "cores" in chosen else "", hardware(), sep="\n")


if __name__ == "__main__":
    main()
