"""Time phonovar beside its peers on the same work, in CPU seconds. docs/performance.md has more."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import libraries, release
from benchmarks.comparisons import PER_SET, Comparisons
from benchmarks.display import Row, hardware, progress, table
from benchmarks.htk import TOOLS
from benchmarks.measure import CommandFailed
from phonovar.errors import InputError
from phonovar.segments import CLASSES

# Each phase, and the options that it needs besides --data.
PHASES = {
    "identification": ["htk"],
    "variance": ["htk", "spans"],
    "hmmlearn": ["htk"],
    "words": ["earlier", "words"],
    "consistency": ["words"],
    "voices": [],
    "demo": ["earlier"],
}
HEAD = ("Work", "phonovar (s)", "Peer", "Peer (s)", "Ratio", "phonovar's result", "Peer's result")


def main() -> None:
    options = _options()
    rows: list[Row] = []
    try:
        with tempfile.TemporaryDirectory(prefix="phonovar-peers-") as folder:
            phases = _phases(options, Path(folder))
            for phase in (phase for phase in PHASES if phase in options.phases):
                progress(phase)
                rows += phases[phase]()
    except (CommandFailed, ImportError, InputError) as error:
        sys.exit(str(error))
    finally:
        # A late failure should not lose the minutes already spent.
        if rows:
            print(table(HEAD, map(_cells, rows)))
            print("".join(f"- {row.work}: {row.note}.\n" for row in rows if row.note))
            print(f"CPU seconds, user and system. {hardware()}")


def _phases(given: argparse.Namespace, folder: Path) -> dict[str, Callable[[], list[Row]]]:
    chosen = given.models, given.classes, given.sentences_per_set, given.cells
    htk = Comparisons(given.htk, given.data, given.spans, folder, *chosen)
    return {
        "identification": htk.identification,
        "variance": htk.variance,
        "hmmlearn": htk.hmmlearn,
        "words": lambda: release.words(given.earlier, given.words),
        "consistency": lambda: libraries.consistency(given.words),
        "voices": lambda: libraries.voices(given.data, folder),
        "demo": lambda: release.demo(given.earlier),
    }


def _cells(row: Row) -> list[str]:
    theirs = row.peer_seconds
    times = [f"{theirs:.3g}", f"{theirs / row.seconds:.2f}x"] if theirs else ["", ""]
    return [row.work, f"{row.seconds:.3g}", row.peer, *times, row.result, row.peer_result]


def _options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("--data", type=path, required=True, help="the folder that holds vcc2016/ and librispeech/")
    add("--htk", type=path, help=f"a folder with HTK's {', '.join(TOOLS)}")
    add("--spans", type=path, help="a manifest of tokens and their vocalic parts")
    add("--words", type=path, help="a folder of <speaker>/<word>_<take>.flac")
    add("--earlier", type=path, help="an earlier checkout, as from `git worktree add`")
    add("--phases", nargs="+", choices=PHASES, default=list(PHASES), help="by default all")
    add("--models", nargs="+", help="by default the paper's 35")
    add("--classes", nargs="+", choices=list(CLASSES), help="by default all")
    add("--sentences-per-set", type=int, default=PER_SET, help="fewer for a quick trial")
    add("--cells", type=int, help="only the first so many of the manifest's cells")
    options = parser.parse_args()
    for phase in options.phases:
        if absent := [f"--{name}" for name in PHASES[phase] if not getattr(options, name)]:
            parser.error(f"the phase {phase} needs {' and '.join(absent)}")
    if missing := [tool for tool in TOOLS if options.htk and not (options.htk / tool).is_file()]:
        parser.error(f"{options.htk} lacks {', '.join(missing)}")
    return options


if __name__ == "__main__":
    main()
