"""Time each feature through the workflow, the command and the library, at two sizes."""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.corpora import Config
from benchmarks.display import hardware, progress, table
from benchmarks.measure import COMMAND, Cost, run
from benchmarks.workflow import CONFIG, snakemake

SCALES = (1, 10)
# What a user's program does before the call that is timed with it.
PREAMBLE = f"""\
import glob, yaml, phonovar as pv
[settings] = yaml.safe_load(open("{CONFIG}")).values()
corpus = "corpus" in settings and pv.read_corpus(**settings["corpus"])
"""
IDENTIFY = "pv.identify(corpus, models={}, sentences_per_set='all')"
COMPARE = """voices = pv.load_voices("voices.npz")
[voices.compare(pv.read_audio(path)) for path in glob.glob("questioned/*")]"""


class Feature(NamedTuple):
    small: str  # the input at scale 1
    corpus: Callable[[Path, int], Config]
    target: str
    call: str | None  # None where only the workflow has it


def features(data: Path) -> dict[str, Feature]:
    def words(folder: Path, scale: int, joined: bool = False) -> Config:
        return corpora.words(folder, 3 * scale, 4, 20, joined)

    def sentences(folder: Path, scale: int) -> Config:
        return corpora.sentences(folder, 3 * scale, 40)

    def readers(transcripts: bool) -> Callable[[Path, int], Config]:
        return lambda folder, scale: corpora.unlabelled(folder, data, 2 * scale, transcripts)

    takes, read, real = "3 speakers, 240 takes", "3 speakers, 120 sentences", "28 real sentences"
    identify, consistency = IDENTIFY.format("settings['models']"), "pv.consistency(corpus)"
    return {
        "variance": Feature(takes, words, "variance", "pv.separate_variance(corpus)"),
        "consistency": Feature(takes, words, "consistency", consistency),
        "splitting": Feature(takes, lambda f, n: words(f, n, True), "consistency", consistency),
        "identification": Feature(read, sentences, "identification", identify),
        "aligning": Feature(real, readers(True), "identification", identify),
        "segmenting": Feature(real, readers(False), "identification", identify),
        "enhanced": Feature(read, sentences, "enhanced", IDENTIFY.format('["enhanced"]')),
        "verification": Feature(read, sentences, "verification", None),
        "enrolling": Feature(read, sentences, "voices", "pv.enrol(corpus).save('voices.npz')"),
        "comparing": Feature(
            "100 files", lambda f, n: corpora.questioned(f, 100 * n), "unknown", COMPARE
        ),
        "report": Feature(
            "240 takes, 120 sentences", lambda f, n: words(f, n) | sentences(f, n), "all", None
        ),
    }


def costs(feature: Feature, scale: int) -> Iterator[Cost | None]:
    """The report is timed alone: once all else is made, it is deleted and made again."""
    with TemporaryDirectory() as name:
        folder, targets = Path(name), [feature.target]
        config = feature.corpus(folder, scale)

        def forget() -> None:
            if feature.target == "all":
                next(folder.glob("results/*/report.html")).unlink()
            else:
                shutil.rmtree(folder / "results")

        first = snakemake(folder, targets, config)
        forget()
        if feature.target == "all":
            first = snakemake(folder, targets, config)
            forget()
        yield first
        arguments = [*targets, "--cores", "2", "--configfile", CONFIG]
        if feature.target == "unknown":
            arguments = ["compare", "voices.npz", *map(str, folder.glob("questioned/*"))]
        yield run([*COMMAND, *arguments], folder)
        yield run([sys.executable, "-c", PREAMBLE + feature.call], folder) if feature.call else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds librispeech/")
    parser.add_argument("--features", nargs="+", choices=features(Path()), help="by default all")
    given, rows = parser.parse_args(), []
    known = features(given.data.resolve())
    for name in given.features or known:
        doors = zip(*(list(costs(known[name], scale)) for scale in SCALES), strict=True)
        times = [", ".join(f"{own.cpu:.1f}" for own in door if own) or "none" for door in doors]
        rows.append([name.capitalize(), known[name].small, *times])
        progress(" | ".join(rows[-1]))
    print(table(("Feature", "Small input", "Workflow", "Command", "Library"), rows))
    print(f"CPU seconds on the small input, and on ten times as much. {hardware()}")


if __name__ == "__main__":
    main()
