"""Which code a script runs, so that an edit reruns exactly the jobs that it touches."""

import ast
import hashlib
import platform
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
# The libraries whose version can change a result, by the name under which they are imported.
LIBRARIES = {
    "charset_normalizer": "charset-normalizer",
    "parselmouth": "praat-parselmouth",
    **{
        n: n
        for n in "av matplotlib numpy pandas phonemizer pocketsphinx scipy soundfile soxr".split()
    },
}


@cache
def code_digest(*sources: Path | str) -> str:
    """Of scripts or modules, all that they import, its data, and the libraries' versions."""
    files = [f for s in sources for f in ([s] if isinstance(s, Path) else _module_files(s))]
    libraries = set()
    for path in files:
        for name in _imports(path):
            files += [file for file in _module_files(name) if file not in files]
            libraries.add(LIBRARIES.get(name.partition(".")[0]))
    parts = [*map(_file_digest, files), *map(_version, sorted(filter(None, libraries)))]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def versions() -> dict[str, str]:
    names = sorted([*LIBRARIES.values(), "snakemake"])
    return {"python": platform.python_version()} | {n: v for n in names if (v := _version(n))}


def code_version(workflow: Path) -> dict[str, str]:
    """The release or commit, and a digest that also tells uncommitted edits apart."""
    files = [*workflow.glob("scripts/*/*.py"), *PACKAGE.rglob("*.*")]
    sources = sorted(path for path in files if path.suffix != ".pyc" and path.is_file())
    version = {"digest": hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]}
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
def _module_files(name: str) -> list[Path]:
    """The files that importing one of our modules runs: its own, and its packages' __init__.py."""
    top, *parts = name.partition(":")[0].split(".")
    files = [PACKAGE.joinpath(*parts[:n], "__init__.py") for n in range(len(parts) + 1)]
    files.append(PACKAGE.joinpath(*parts).with_suffix(".py"))
    return [file for file in files if top == "phonovar" and file.exists()]


@cache
def _imports(path: Path) -> list[str]:
    def names() -> Iterator[str]:
        for module, members, plain in IMPORT.findall(path.read_text(encoding="utf-8")):
            yield module or plain
            yield from (f"{module}.{member}" for member in re.findall(r"\w+", members))

    return list(names())


@cache
def _file_digest(path: Path) -> str:
    """Without comments, docstrings and layout. A module's data shares its stem: phones.toml."""
    tree = ast.parse(path.read_bytes())
    bodies = [tree.body]
    for body in bodies:
        body[:] = [node for node in body if not _is_docstring(node)]
        bodies += [node.body for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    data = sorted(f for f in path.parent.glob(f"{path.stem}.*") if not f.suffix.startswith(".py"))
    parts = [ast.dump(tree, annotate_fields=False).encode(), *(file.read_bytes() for file in data)]
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _version(distribution: str) -> str:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""
