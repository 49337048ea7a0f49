"""What a call or a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
REPOSITORY = Path(__file__).resolve().parents[1]
# What the installed `phonovar` runs.
COMMAND = sys.executable, "-c", "from phonovar.cli import main; main()"
RSS_BYTES = 1 if sys.platform == "darwin" else 1024


class CommandFailed(Exception):
    """The message holds the command and the end of its output."""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float  # user and system seconds, with all children
    peak: float  # megabytes, of the largest process


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result, and the CPU seconds that this process spent on it."""
    start = time.process_time()
    return work(), time.process_time() - start


def run(command: Sequence[object], folder: Path, checkout: Path = REPOSITORY) -> Cost:
    """Run a command in a folder. Its account is its own, so others may run beside it."""
    words, environment = list(map(str, command)), os.environ | {"PYTHONPATH": str(checkout)}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=folder, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            ending = output.read()[-3000:].decode(errors="replace")
            raise CommandFailed(f"{' '.join(words)} failed:\n{ending}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * RSS_BYTES / 2**20)
