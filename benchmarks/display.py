"""Markdown tables, and the machine that they were measured on."""

import os
import platform
import re
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    """The same work, timed on both sides in CPU seconds, with what each side found."""

    work: str
    seconds: float
    peer: str
    peer_seconds: float | None
    result: str
    peer_result: str = ""
    note: str = ""


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def progress(message: str) -> None:
    """On standard error, so that the tables alone can be sent to a file."""
    print(message, file=sys.stderr, flush=True)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "snakemake"))
    return (
        f"{model[1] if model else platform.machine()}, {cores} cores, {memory:.0f} GB; "
        f"{platform.system()}, Python {platform.python_version()}, {packages}; one BLAS thread."
    )
