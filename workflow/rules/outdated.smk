# Removing results that would otherwise stay beside newer ones that contradict them.

import csv
import shutil
import subprocess

from phonovar.formats.files import write_text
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


def result_files(studies):
    """The files in the studies' folders, with the report and the verdicts."""
    found = [
        path for s in studies for folder in FOLDERS[s] for path in Path(RESULTS, folder).glob("*")
    ]
    found += [Path(RESULTS, "report.html"), Path(RESULTS, "claims.csv")]
    return [path for path in found if path.is_file()]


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
    studies = [s for s in STUDIES if any(path.startswith(f"{RESULTS}/{s}/") for path in files)]
    others = set(map(str, result_files(studies))) - files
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


def remove_demo():
    """Once a corpus is real, the demo's results go. Whatever a user keeps beside them stays."""
    marker = Path(WORK, "synthetic")
    if SYNTHETIC:
        write_text(marker, "")
    elif marker.exists():
        files = result_files(STUDIES)
        # A PDF compresses its remark, but goes with its PNG.
        marked = {path.with_suffix("") for path in files if REMARK.encode() in path.read_bytes()}
        for path in files:
            if path.with_suffix("") in marked or path.name in ("check.txt", "provenance.json"):
                path.unlink()
        audio = {Path(r.audio).resolve() for corpus in CORPORA.values() for r in corpus.recordings}
        for folder in Path(RESULTS).resolve().glob("*/corpus"):
            if not any(path.is_relative_to(folder) for path in audio):
                shutil.rmtree(folder)
        marker.unlink()


def remove_ranking():
    """Without recordings of unknown speaker, no rule would ever bring it up to date."""
    for name in [] if "unknown" in CORPORA else ["ranking.csv", "check.txt"]:
        Path(RESULTS, "unknown", name).unlink(missing_ok=True)
