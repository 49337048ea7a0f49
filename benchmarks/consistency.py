"""The figures of docs/consistency.md: `python -m benchmarks.consistency WORDS [TIMIT]`.

WORDS holds `<speaker>/<word>_<take>.flac`, with 20 takes of each word.
"""

import argparse
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import phonovar as pv
from benchmarks import repetitions
from benchmarks.display import hardware, table
from phonovar.features.vocalic import vocalic_span
from phonovar.formats.labels import read_labels
from phonovar.names import natural
from phonovar.variance.consistency.contrasts import changes_table, contrasts_table

MEASURES = "variability timing sti states repetition_variance repetition_percent".split()
VOWELS = "iy ih eh ey ae aa aw ay ah ao oy ow uh uw ux er ax ix axr".split()
ONSETS = "hh hv p t k b d g f th s sh ch".split()
HALVINGS = 400

Rows = Iterator[tuple[str, str]]


def cuts(tokens: pd.DataFrame) -> Rows:
    tokens = tokens[tokens.session == "all"]
    for name, prefix in (("Vocalic parts", "vocalic_"), ("Words", "")):
        lengths = (tokens[f"{prefix}end"] - tokens[f"{prefix}start"]).fillna(0)
        ratios = lengths / lengths.groupby([tokens.speaker, tokens.word]).transform("median")
        odd = 1 - ratios.between(2 / 3, 3 / 2).mean()
        yield f"{name} under 2/3 or over 3/2 of their cell's median", f"{odd:.1%}"


def false_alarms(cells: pd.DataFrame) -> Rows:
    random, speakers = np.random.default_rng(0), cells.speaker.unique()
    for other in ("odd", "microphone", "noise"):
        p_values = []
        for _ in range(HALVINGS):
            half = cells.speaker.isin(random.permutation(speakers)[::2])
            own = cells[cells.session == np.where(half, other, "odd")]
            level = half[own.index].astype(str)
            p_values.append(contrasts_table(own, level, "half", ["variability"]).p_value[0])
        rate = np.mean(np.array(p_values) < 0.05)
        yield (
            f"Random halves of the speakers that differ at 5%, one half as `{other}`",
            f"{rate:.1%}",
        )
    changes = changes_table(cells[cells.session.isin(["early", "late"])])
    count = f"{changes.exceeds_error.sum()} of {len(changes)}"
    yield "Speakers whose last ten takes differ from their first by more than retest error", count
    yield "Mean retest error, with ten takes of each word", f"{changes.retest_error.mean():.0f}%"


def joined(recordings: pd.DataFrame, folder: Path, clean: pd.DataFrame) -> Rows:
    truth = repetitions.write_joined(recordings, folder).sort_values("until")
    result = pv.consistency(
        pv.read_corpus(audio=f"{folder}/{{speaker}}~{{word}}.wav", split="pauses")
    )
    found = result.tokens.assign(middle=(result.tokens.start + result.tokens.end) / 2)
    keys = ["speaker", "word"]
    found = pd.merge_asof(
        found.sort_values("middle"),
        truth,
        left_on="middle",
        right_on="until",
        by=keys,
        direction="forward",
    )
    counts = (
        found.groupby(keys).until.agg(["size", "nunique"]).reindex(truth.groupby(keys).size().index)
    )
    whole = counts.eq(truth.groupby(keys).size(), axis=0).all(axis=1)
    yield "Joined files in which every take is found, and nothing else", f"{whole.mean():.1%}"
    flagged = found[found.wrong].groupby(keys).outlier.any().sum() / len(whole)
    yield "Wrong words that are flagged", f"{flagged:.1%}"
    yield "Other takes that are flagged", f"{found[~found.wrong].outlier.mean():.1%}"
    ratios = result.cells.set_index(keys).variability / clean.set_index(keys).variability
    yield (
        "Median change in variability, against the 20 right takes",
        f"{(ratios - 1).abs().median():.1%}",
    )


def vowel_edges(timit: Path) -> Rows:
    """Consonant, vowel and voiced stop, cut out of sentences, against the transcribers' marks."""
    errors = []
    for path in sorted(timit.glob("*/*.phn")):
        audio = pv.read_audio(path.with_suffix(".wav"), 10_000)
        phones = read_labels(path, audio.seconds, audio.source_rate)
        for onset, vowel, closure, after in zip(*(phones[i:] for i in range(4)), strict=False):
            fits = onset.label in ONSETS and closure.label in ("bcl", "dcl", "gcl")
            if fits and vowel.label in VOWELS and vowel.end - vowel.start > 0.06:
                end = after.end if after.label == closure.label[0] else closure.end
                word = audio.samples[round(onset.start * audio.rate) : round(end * audio.rate)]
                span = vocalic_span(np.pad(word, 2000), audio.rate) or (0, 0)
                times = onset.start + (np.array(span) - 2000) / audio.rate
                errors.append([*(np.abs(times - vowel[:2]) <= 0.03), onset.label == "hv"])
    start, end, voiced_h = np.array(errors).T
    yield "TIMIT vowels before a voiced stop: end within 30 ms", f"{end.sum()} of {len(end)}"
    yield "Both ends within 30 ms", f"{(start & end).sum()} of {len(end)}"
    yield (
        "The same, but for those after a voiced /h/",
        f"{(start & end)[~voiced_h].sum()} of {(~voiced_h).sum()}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path)
    parser.add_argument("timit", type=Path, nargs="?")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    recordings = pv.read_corpus(
        audio=f"{arguments.words}/{{speaker}}/{{word}}_{{take}}.flac"
    ).recordings
    recordings = recordings.sort_values("take", key=lambda takes: takes.map(natural))
    with TemporaryDirectory() as folder:
        corpus = pv.read_corpus(manifest=repetitions.write_conditions(recordings, Path(folder)))
        result = pv.consistency(corpus)
        papers = pv.separate_variance(corpus).drop(columns="tokens")
        cells = repetitions.by_condition(result.cells.merge(papers))
        figures = [[m, *(f"{v:.2f}" for v in repetitions.trust(cells, m))] for m in MEASURES]
        print(table(["Measure", "Retest", "Five takes", "Noise", "Microphone", "Shaky"], figures))
        rows = [*cuts(repetitions.by_condition(result.tokens)), *false_alarms(cells)]
    with TemporaryDirectory() as folder:
        rows += joined(recordings, Path(folder), cells[cells.session == "all"])
    rows += vowel_edges(arguments.timit) if arguments.timit else []
    print(table(["Test", "Result"], rows), hardware(), sep="\n")


if __name__ == "__main__":
    main()
