"""Keeping a results folder true: nothing of the user's is lost, and nothing outdated stays.

Snakemake overwrites whatever lies at an output's path, and leaves what a run did not reach. A
ledger of the files that phonovar wrote tells them from the user's.
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from phonovar.corpus import receipts
from phonovar.corpus.corpus import Corpus
from phonovar.corpus.demo import design
from phonovar.formats.files import read_json, write_json, write_text
from phonovar.names import some
from phonovar.settings import WORKFLOW, Settings

VERSION = 1
UNFINISHED = "A run is under way, or was killed. Until one ends, the results here may not agree.\n"


class Ledger:
    """`outputs` are all the results of a full run. The methods yield what to tell the user."""

    def __init__(self, folder: str, outputs: Iterable[str], synthetic: bool) -> None:
        self.folder, self.synthetic = Path(folder), synthetic
        self.outputs = [str(Path(path).relative_to(folder)) for path in outputs]
        self.path, self.marker = self.folder / ".written.json", self.folder / "UNFINISHED.txt"

    def open(self, corpora: Iterable[Corpus]) -> Iterator[str]:
        """Before the first job. Demo audio stays if it is now part of one of the corpora."""
        stored = read_json(self.path) if self.path.exists() else {}
        files = stored.get("files", {}) | self._written_since_marker()
        if foreign := [n for n in self.outputs if self._digest(n) not in (None, files.get(n))]:
            kept = self._dated("kept")
            for name in foreign:
                (kept / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.folder / name, kept / name)
                files[name] = self._digest(name)
            yield f"Copied to {kept}, as this run did not write them: {some(foreign)}"
        ours = [name for name, digest in files.items() if self._digest(name) == digest]
        if stored.get("synthetic") and not self.synthetic:
            self._remove(ours)
            audio = (r.audio for corpus in corpora for r in corpus.listing.recordings)
            self._remove_demo_audio({Path(path).resolve().parent for path in audio})
        elif orphans := [name for name in ours if name not in self.outputs]:
            yield self._archive(orphans)
        self._save(files)
        write_text(self.marker, UNFINISHED)

    def close(self, settings: Settings) -> Iterator[str]:
        """After the last job. In each study that changed, what a full run would remake goes."""
        before, written = read_json(self.path)["files"], self._written_since_marker()
        gone = [name for name in before if not (self.folder / name).exists()]
        changed = {_study(name) for name in [*written, *gone]}
        rest = [
            name for name in before.keys() - {*written, *gone} if _study(name) in changed | {""}
        ]
        self._save(before | written)
        if changed and rest and "report.html" not in written:
            pending = _pending(settings)
            if outdated := sorted(name for name in rest if self.folder / name in pending):
                yield self._archive(outdated)
                self._save(before | written)
        self.marker.unlink()

    def _written_since_marker(self) -> dict[str, str | None]:
        if not self.marker.exists():
            return {}
        since = self.marker.stat().st_mtime_ns
        paths = {name: self.folder / name for name in self.outputs}
        new = (n for n, path in paths.items() if path.exists() and path.stat().st_mtime_ns >= since)
        return {name: self._digest(name) for name in new}

    def _archive(self, names: list[str]) -> str:
        target = self._dated("outdated", ".zip")
        target.parent.mkdir(exist_ok=True)
        with ZipFile(target, "x", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in names:
                archive.write(self.folder / name, name)
        self._remove(names)
        return f"Moved to {target}, as they are out of date: {some(names)}"

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            (self.folder / name).unlink()

    def _remove_demo_audio(self, used: set[Path]) -> None:
        """`used` holds the folders of the corpora's audio."""
        for corpus in self.folder.resolve().glob("*/corpus"):
            if not any(folder.is_relative_to(corpus) for folder in used):
                for receipt in list(corpus.glob(f"*/{design.RECEIPT}")):
                    for path, digest in receipts.read(receipt).items():
                        if receipts.file_digest(path) == digest:
                            Path(path).unlink()
                    receipt.unlink()

    def _save(self, files: dict[str, str | None]) -> None:
        present = {name: digest for name, digest in files.items() if (self.folder / name).exists()}
        write_json(self.path, {"version": VERSION, "synthetic": self.synthetic, "files": present})

    def _digest(self, name: str) -> str | None:
        return receipts.file_digest(self.folder / name)

    def _dated(self, folder: str, suffix: str = "") -> Path:
        """A path that is not taken."""
        stem = time.strftime("%Y-%m-%d_%H%M%S")
        while (path := self.folder / folder / f"{stem}{suffix}").exists():
            stem += "+"
        return path


def _study(name: str) -> str:
    """Nothing for the files that speak of the whole run."""
    folder = name.partition("/")[0] if "/" in name else ""
    return "identification" if folder == "unknown" else folder


def _pending(settings: Settings) -> set[Path]:
    """The outputs that Snakemake would make in a full run with these settings."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as config:
        json.dump(settings, config)
        config.flush()
        command = [sys.executable, "-m", "snakemake", "--snakefile", str(WORKFLOW / "Snakefile")]
        command += ["--summary", "--nolock", "--rerun-incomplete", "--configfile", config.name]
        command += ["--rerun-triggers", "input", "mtime", "params"]
        summary = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = csv.DictReader(summary.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return {Path(row["output_file"]) for row in rows if row["plan"] == "update pending"}
