"""`phonovar compare`: recordings against saved voices, without the workflow."""

import argparse
import csv
import sys
from pathlib import Path

from phonovar.formats.audio import header, read_audio
from phonovar.formats.sheets import guard
from phonovar.identification.voices.embedding import RATE
from phonovar.identification.voices.ranking import Row
from phonovar.identification.voices.store import load_voices

SHOWN_SPEAKERS = 5


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "phonovar compare", description="Compare recordings with enrolled voices."
    )
    parser.add_argument("voices", help="a voices.npz, from the target `unknown` or from enrol()")
    parser.add_argument("audio", nargs="+", type=Path, help="recordings of one speaker each")
    parser.add_argument("--channel", type=int, help="counted from 1; by default the loudest")
    parser.add_argument("--csv", action="store_true", help="print every row of ranking.csv")
    given = parser.parse_args(arguments)

    voices, writer = load_voices(given.voices), csv.writer(sys.stdout, lineterminator="\n")
    stems = len({path.stem for path in given.audio}) == len(given.audio)
    for i, path in enumerate(given.audio):
        audio = read_audio(path, min(header(path)[0], RATE), given.channel)
        rows = voices.unlabelled(audio, path.stem if stems else str(path)).rows()
        if given.csv:
            writer.writerows([rows[0].keys()] * (i == 0))
            writer.writerows(
                [guard(v) if isinstance(v, str) else v for v in r.values()] for r in rows
            )
        else:
            print("\n" * (i > 0) + _summary(rows))


def _summary(rows: list[Row]) -> str:
    first, shown = rows[0], rows[:SHOWN_SPEAKERS]
    if not first["rank"]:
        return f"{first['recording']}: {first['note']}"
    width = max(len("a stranger"), *(len(row["speaker"]) for row in shown))
    lines = [
        f"{first['recording']}: {first['seconds']:g} s of speech, {first['condition']}",
        f"  {'speaker':{width}}  log10_lr  posterior",
        *(f"  {r['speaker']:{width}}  {r['log10_lr']:8.2f}  {r['posterior']:9.4f}" for r in shown),
        f"  {'a stranger':{width}}  {'':8}  {first['stranger']:9.4f}",
    ]
    more = f"{len(rows) - len(shown)} more speakers: see --csv. " * (len(rows) > len(shown))
    return "\n".join([*lines, more + first["note"]])
