"""Time phonovar beside HTK and hmmlearn on the same work, in CPU seconds."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.comparisons import PER_SET, Comparisons, Row
from benchmarks.display import hardware, progress, table
from benchmarks.htk import TOOLS
from benchmarks.measure import CommandFailed
from phonovar.errors import InputError
from phonovar.segments import CLASSES

PHASES = ("features", "identification", "workflow", "variance", "hmmlearn")
HEAD = ("Work", "phonovar (s)", "Peer", "Peer (s)", "Ratio", "phonovar's result", "Peer's result")


def main() -> None:
    options = _options()
    rows: list[Row] = []
    try:
        with tempfile.TemporaryDirectory(prefix="phonovar-peers-") as folder:
            comparisons = Comparisons(
                binaries=options.htk.resolve(),
                data=options.data.resolve(),
                spans=options.spans.resolve(),
                folder=Path(folder),
                models=options.models,
                classes=options.classes,
                per_set=options.sentences_per_set,
                cells=options.cells,
            )
            for phase in sorted(set(options.phases), key=PHASES.index):
                progress(phase)
                rows += getattr(comparisons, phase)()
    except (CommandFailed, InputError) as error:
        sys.exit(str(error))
    finally:
        # A late failure should not lose the minutes already spent.
        if rows:
            print(table(HEAD, map(_cells, rows)))
            print("".join(f"- {row.work}: {row.note}.\n" for row in rows if row.note))
            print(f"CPU seconds, user and system. {hardware()}")


def _cells(row: Row) -> list[str]:
    theirs = row.peer_seconds
    times = [f"{theirs:.2f}", f"{theirs / row.seconds:.1f}x"] if theirs else ["", ""]
    return [row.work, f"{row.seconds:.2f}", row.peer, *times, row.result, row.peer_result]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("--htk", type=Path, required=True, help=f"a folder with HTK's {', '.join(TOOLS)}")
    add("--data", type=Path, required=True, help="the folder that holds vcc2016/")
    add("--spans", type=Path, required=True, help="a manifest of tokens and their vocalic parts")
    add("--phases", nargs="+", choices=PHASES, default=PHASES, help="by default all")
    add("--models", nargs="+", help="by default the paper's 35")
    add("--classes", nargs="+", choices=list(CLASSES), help="by default all")
    add("--sentences-per-set", type=int, default=PER_SET, help="fewer for a quick trial")
    add("--cells", type=int, help="only the first so many of the manifest's cells")
    options = parser.parse_args()
    if missing := [tool for tool in TOOLS if not (options.htk / tool).is_file()]:
        parser.error(f"{options.htk} lacks {', '.join(missing)}")
    return options


if __name__ == "__main__":
    main()
