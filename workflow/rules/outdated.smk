# Removing results that would otherwise stay beside newer ones that contradict them.

import csv
import shutil
import subprocess

from phonovar.names import some

FOLDERS = {
    "variance": ["variance"],
    "identification": [
        "identification",
        *(f"identification/{name}" for name in ("means", "proposal", "enhanced")),
        "unknown",
    ],
}
REMADE = []


def wanted():
    """The files of this run's targets, whether or not they are up to date."""
    return {str(path) for job in workflow.dag.jobs for path in job.output}


def note_remade():
    due = (path for job in workflow.dag.needrun_jobs() for path in job.output)
    REMADE.extend(path for path in due if Path(path).exists())


def remove_outdated():
    """After a target such as `variance`, remove what a full run would make differently.

    The other study's folder stays, as it still agrees with its own provenance.json.
    """
    files = wanted()
    if not REMADE or f"{RESULTS}/config.yaml" not in files:
        return
    found = [Path(RESULTS, "report.html"), Path(RESULTS, "claims.csv")]
    for study, folders in FOLDERS.items():
        if any(path.startswith(f"{RESULTS}/{study}/") for path in files):
            found += [path for folder in folders for path in Path(RESULTS, folder).glob("*")]
    others = {str(path) for path in found if path.is_file()} - files
    outdated = [path for path in pending() if path in others] if others else []
    for path in outdated:
        Path(path).unlink()
    if names := [str(Path(path).relative_to(RESULTS)) for path in outdated]:
        say(f"\nRemoved as out of date, until a run without a target: {some(names)}")


def pending():
    """The outputs that Snakemake would make in a full run with these settings."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--summary"]
    command += ["--nolock", "--rerun-triggers", "input", "mtime", "params"]
    command += ["--configfile", f"{RESULTS}/config.yaml"]
    summary = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = csv.DictReader(summary.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [row["output_file"] for row in rows if row["plan"] == "update pending"]


def remove_dropped():
    """Remove the demo's results once a corpus is real, and a ranking no longer asked for."""
    dropped = (
        []
        if "unknown" in CORPORA
        else [Path(RESULTS, "unknown", name) for name in ("ranking.csv", "check.txt")]
    )
    for study in [] if SYNTHETIC else STUDIES:
        if any(Path(RESULTS, study, "corpus").glob("syn[0-9]*/.snakemake_timestamp")):
            dropped += [
                *Path(RESULTS, study).iterdir(),
                Path(RESULTS, "report.html"),
                Path(RESULTS, "claims.csv"),
            ]
    # Aligned TextGrids may hold the user's corrections.
    for path in (path for path in dropped if path.name != "aligned"):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
