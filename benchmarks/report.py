"""The size of a large study's report, and the time that Chromium takes to open it.

    python -m benchmarks.report results/words 32 20

The study is a finished run's speakers and words, repeated under new names. Its takes and tables
are real, and the figures that grow with a study are drawn again. It needs playwright.
"""

import argparse
import shutil
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from playwright.sync_api import sync_playwright

from phonovar.corpus.check import Check
from phonovar.figures import consistency, spans, style, variance
from phonovar.formats.arrays import load, save
from phonovar.formats.tables import read_csv, write_csv
from phonovar.names import slug
from phonovar.pipeline.folders import local_folders
from phonovar.pipeline.sharing import shareable
from phonovar.report.page import render
from phonovar.report.run import Run
from phonovar.settings import WORKFLOW
from phonovar.variance.token_file import Pictures, Spans

TABLES = "cells intervals coefficients consistency/cells consistency/speakers consistency/tokens"


def enlarge(results: dict[str, Path], folder: Path, sizes: dict[str, int]) -> dict[str, Path]:
    """The files that take the place of the run's own."""
    cells = read_csv(results["variance/cells.csv"])
    names = {
        key: pd.DataFrame(
            [(old, f"{key}{i + 1:03}") for i, old in zip(range(size), cycle(cells[key].unique()))],
            columns=[f"old_{key}", key],
        )
        for key, size in sizes.items()
    }
    tables = {}
    for name in TABLES.split():
        table = read_csv(results[f"variance/{name}.csv"])
        table["place"] = table.groupby("speaker").cumcount()
        for key in (key for key in ("word", "speaker") if key in table):
            table = names[key].merge(table.rename(columns={key: f"old_{key}"}))
        write_csv(folder / f"variance/{name}.csv", table)
        tables[name] = table

    takes, cuts = tables["consistency/tokens"], []
    for (speaker, old), own in takes.groupby(["speaker", "old_speaker"]):
        path, places = results[f"work/variance/features/{slug(str(old))}.npz"], own.place.to_numpy()
        pictures, cut = load(path, Pictures), load(path, Spans)
        parts = np.split(pictures.pixels, pictures.widths.cumsum()[:-1])
        pixels = np.concatenate([parts[i] for i in places])
        pictures = Pictures(pixels, pictures.widths[places], pictures.origins[places])
        save(folder / f"work/variance/features/{speaker}.npz", pictures)
        drawn = (part[places % len(part)] for part in (cut.seconds, cut.contours, cut.used))
        cuts.append(Spans(np.array([speaker]), own.word.to_numpy(str), *drawn))

    summary = "work/variance/summary.json"
    counts = pd.crosstab(takes.speaker, takes.word).reset_index()
    rows = [list(counts), *counts.to_numpy().tolist()]
    replace(Check.load(results[summary]), counts=rows).save(folder / summary)
    for name, figure in {
        "consistency/speakers": consistency.draw_speakers(
            tables["consistency/speakers"], tables["consistency/cells"]
        ),
        "consistency/takes": consistency.draw_takes(takes),
        "spans": spans.draw_spans(cuts),
        "figure2": variance.draw_words(tables["coefficients"], None),
    }.items():
        style.save(figure, [f"{folder}/variance/{name}.{s}" for s in ("png", "pdf")], "", 200)
    return files(folder)


def files(folder: Path) -> dict[str, Path]:
    return {str(path.relative_to(folder)): path for path in folder.rglob("*.*")}


def seconds_to_open(page: Path) -> float:
    """Until it is loaded and painted, in a browser that is already running."""
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("speakers", type=int)
    parser.add_argument("words", type=int)
    arguments = parser.parse_args()
    results, sizes = (
        files(arguments.results),
        {"speaker": arguments.speakers, "word": arguments.words},
    )
    settings = yaml.safe_load(results["config.yaml"].read_bytes())
    resources = {path.name: path for path in WORKFLOW.glob("workflow/*/*")}
    with tempfile.TemporaryDirectory() as folder:
        results |= enlarge(results, Path(folder), sizes)
        page = Path(folder, "report.html")
        run = Run(results, resources, shareable(settings), local_folders(settings))
        page.write_text(render(run), encoding="utf-8")
        print(f"{page.stat().st_size / 1e6:.1f} MB, opened in {seconds_to_open(page):.1f} s")


if __name__ == "__main__":
    main()
