# Removing results that a run would otherwise leave beside others that contradict them.

import shutil


def remove_skipped_demo():
    """Synthetic results from an earlier run must not stay beside real ones."""
    for study in [] if SYNTHETIC else STUDIES:
        if any(Path(RESULTS, study, "corpus").glob("syn[0-9]*/.snakemake_timestamp")):
            # Aligned TextGrids may hold the user's corrections.
            stale = [path for path in Path(RESULTS, study).iterdir() if path.name != "aligned"]
            for path in [*stale, Path(RESULTS, "report.html"), Path(RESULTS, "claims.csv")]:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
