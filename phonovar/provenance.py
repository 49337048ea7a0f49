"""Which code a script runs, so that an edit reruns exactly the jobs that it touches."""

import hashlib
import platform
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parent
IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
# The libraries whose version can change a result, by the name under which they are imported.
LIBRARIES = {
    "charset_normalizer": "charset-normalizer",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "pandas": "pandas",
    "parselmouth": "praat-parselmouth",
    "pocketsphinx": "pocketsphinx",
    "scipy": "scipy",
    "soundfile": "soundfile",
    "soxr": "soxr",
}


@cache
def code_digest(*scripts: Path) -> str:
    """A digest of scripts, every module that they import, its data, and the libraries' versions."""
    files, libraries = list(scripts), set()
    for path in files:
        for name in _imports(path):
            top, *parts = name.split(".")
            module = PACKAGE.joinpath(*parts).with_suffix(".py")
            if top == "phonovar" and parts and module not in files and module.exists():
                files.append(module)
            elif top in LIBRARIES:
                libraries.add(LIBRARIES[top])
    parts = [*map(_file_digest, files), *(_version(name) for name in sorted(libraries))]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def versions() -> dict[str, str]:
    names = sorted([*LIBRARIES.values(), "snakemake"])
    return {"python": platform.python_version()} | {n: v for n in names if (v := _version(n))}


def code_version(workflow: Path) -> dict[str, str]:
    """The release or commit, and a digest that also tells uncommitted edits apart."""
    version = {"digest": code_digest(*sorted((workflow / "scripts").glob("*.py")))}
    if (workflow / ".git").exists():
        with suppress(OSError):
            command = ["git", "-C", str(workflow), "describe", "--always", "--tags"]
            version["commit"] = subprocess.run(
                command, capture_output=True, text=True
            ).stdout.strip()
    elif workflow.parent == PACKAGE:
        version["release"] = _version("phonovar")
    return version


@cache
def _imports(path: Path) -> list[str]:
    def names() -> Iterator[str]:
        for module, members, plain in IMPORT.findall(path.read_text(encoding="utf-8")):
            yield module or plain
            yield from (f"{module}.{member}" for member in re.findall(r"\w+", members))

    return list(names())


@cache
def _file_digest(path: Path) -> str:
    """A module's data files share its stem, as phones.toml does."""
    files = sorted(path.parent.glob(f"{path.stem}.*"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@cache
def _version(distribution: str) -> str:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""
