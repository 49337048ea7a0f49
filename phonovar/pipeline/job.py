"""The first step of a rule's script."""

import gc
import sys

from phonovar.progress import show_on


def start_job(log: str) -> None:
    """Send errors to the job's log, and any progress bar to the terminal."""
    sys.stderr = open(log, "w")  # noqa: SIM115 - it stays open until the job ends
    show_on(sys.stdout)
    # The imported modules are never garbage, and searching them is a tenth of a short job.
    gc.freeze()
    gc.set_threshold(50_000)  # objects between searches; a figure alone makes that many
