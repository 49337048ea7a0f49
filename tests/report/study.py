"""A small study with everything that a report must cope with, and ways to look at its page."""

import base64
import io
import re

import numpy as np
import pandas as pd
import soundfile
import yaml
from runs import ROOT, write_sentences, write_words

from phonovar.pipeline.folders import local_folders
from phonovar.pipeline.sharing import shareable
from phonovar.report.page import render
from phonovar.report.run import Run

PRIVATE = "Dr Private's clinic"
SCRIPT = "</script><img src=x onerror=alert(1)>"
NAMES = {"a": SCRIPT, "b": "=1+1", "c": "007", "d": "José_" + "W" * 60}
WORDS = {"we": '"><b>{{ 7*7 }}', "how": "NA"}
# Whatever sticks out of the window, or out of its own cell.
CLIPPED = """() => [...document.querySelectorAll("body *")].filter(e => {
  const box = e.getBoundingClientRect();
  if (!box.width || e.closest("svg *")) return false;
  const spills = e.matches("td, th, p, li, dd, pre") && e.scrollWidth > e.clientWidth + 1;
  return box.left < 0 || box.right > document.documentElement.clientWidth + 0.5 || spills;
}).map(e => e.outerHTML.slice(0, 120))"""


def write_study(folder):
    """Both studies and unknown recordings, by absolute paths. Returns the config."""
    root = folder / PRIVATE
    write_words(root, NAMES, takes=3)
    (root / "words/d/how_2_3.wav").unlink()
    (root / "words/b/how_2_3.wav").rename(root / "words/b/we_2_9.wav")
    soundfile.write(root / "words/a/we_2_9.wav", np.zeros(8000), 20000)
    tokens = [
        (path, NAMES[path.parent.name], WORDS[path.stem.split("_")[0]])
        for path in sorted(root.glob("words/*/*.wav"))
    ]
    pd.DataFrame(tokens, columns=["audio", "speaker", "word"]).to_csv(root / "t.csv", index=False)
    write_sentences(root, ["c", "d"], count=22)
    for voice, name in {"c": "007", "d": "<i>&amp;"}.items():
        (root / "sentences" / voice).rename(root / "sentences" / name)
    (root / "new").mkdir()
    for suffix in ("wav", "lab"):
        (root / f"sentences/007/022.{suffix}").rename(root / f"new/<b>call.{suffix}")
    soundfile.write(root / "new/hush.wav", np.random.default_rng(0).normal(0, 0.01, 20000), 20000)
    (root / "new/hush.lab").write_text("0 1 sil\n")
    speakers = {"speaker": NAMES.values(), "group": ["<u>ill", "<u>ill", "01", "01"]}
    pd.DataFrame(speakers).assign(address="12 Secret Street").to_csv(root / "s.csv", index=False)

    def pair(pattern):
        return {"audio": f"{root}/{pattern}.wav", "labels": f"{root}/{pattern}.lab"}

    return {
        "speaker_table": f"{root}/s.csv",
        "variance": {"corpus": {"manifest": f"{root}/t.csv"}},
        "identification": {
            "corpus": pair("sentences/{speaker}/{sentence}"),
            "unknown": pair("new/{name}"),
            "classes": ["NA", "VO"],
            "models": ["V1", "L2s11"],
        },
        "figures": {"dpi": 60},
        "statistics": {"resamples": 200},
    }


def rendered(folder, without=(), **changes):
    """The page of a results folder, but for the results whose paths hold one of `without`."""
    settings = yaml.safe_load((folder / "config.yaml").read_bytes()) | changes
    files = {str(path.relative_to(folder)): path for path in folder.rglob("*.*")}
    results = {name: path for name, path in files.items() if not any(w in name for w in without)}
    resources = {path.name: path for path in ROOT.glob("workflow/*/*")}
    return render(Run(results, resources, shareable(settings), local_folders(settings)))


def embedded(html):
    """The content of every file within a page."""
    return [base64.b64decode(data) for data in re.findall(r";base64,([\w+/=]+)", html)]


def sheet(source):
    """A CSV file as text, without the quote that keeps a name from being a formula."""
    table = pd.read_csv(
        io.BytesIO(source) if isinstance(source, bytes) else source, dtype=str, na_filter=False
    )
    return table.map(lambda cell: cell.removeprefix("'"))


def shown(page, key):
    """A table's parts side by side, as the reader sees them: a dict for each row."""
    parts = page.locator(f'[id="{key}"] table').evaluate_all(
        "tables => tables.map(t => [...t.rows].map(r => [...r.cells].map(c => c.textContent)))"
    )
    rows = [[dict(zip(header, row, strict=True)) for row in body] for header, *body in parts]
    return [{k: v for part in own for k, v in part.items()} for own in zip(*rows, strict=True)]


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]
