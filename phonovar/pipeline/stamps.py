"""What stands in for a speaker's files, which cannot be Snakemake's inputs.

Snakemake misses a file that is replaced by an older one, and reruns for one that is only touched.
A stamp goes by content. The job that reads the files leaves a memo of their digests, so that
planning need read only those whose size or times have changed since.
"""

import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from phonovar.corpus import receipts
from phonovar.corpus.recordings import Recording
from phonovar.corpus.textgrids import StoredGrid
from phonovar.formats.files import read_json, write_json


def source_files(recordings: Iterable[Recording], dictionary: str | None = None) -> list[str]:
    paths = [path for recording in recordings for path in (recording.audio, recording.labels)]
    return list(dict.fromkeys(filter(None, [*paths, dictionary])))


def stamp(
    paths: Sequence[str], grids: Sequence[StoredGrid], memo: Path, made: dict[str, str]
) -> dict[str, Any]:
    """The same before and after the workflow has made its own files.

    So it leaves out those that are as `made` has them, and TextGrids that are not corrected. A
    TextGrid that has gone raises the count of repairs, which the job then writes in its memo.
    """
    known: Any = read_json(memo) if memo.exists() else {"files": {}, "repairs": -1}
    found = _fingerprints(paths, known["files"])
    content = [(path, digest) for path, (*_, digest) in found.items() if digest != made.get(path)]
    corrections = [(str(grid.path), digest) for grid in grids if (digest := grid.correction)]
    return {
        "content": hashlib.sha256(ascii([content, corrections]).encode()).hexdigest(),
        "repairs": max(known["repairs"] + any(grid.is_missing for grid in grids), 0),
    }


def write_memo(memo: str, paths: Sequence[str], stamp: dict[str, Any]) -> None:
    write_json(memo, {"files": _fingerprints(paths, {}), "repairs": stamp["repairs"]})


def _fingerprints(paths: Iterable[str], known: dict[str, list]) -> dict[str, list]:
    """Size, times and digest of each file that is there. No tool can set back the last change."""
    found = {}
    for path in filter(os.path.isfile, paths):
        stat = os.stat(path)
        state: list[Any] = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        unchanged = known.get(path, [])[:3] == state
        found[path] = known[path] if unchanged else [*state, receipts.file_digest(path) or "unread"]
    return found
