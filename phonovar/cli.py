"""The installed command: Snakemake on the packaged workflow, in the current folder."""

import hashlib
import os
import sys
from itertools import pairwise
from pathlib import Path

from phonovar.errors import InputError
from phonovar.formats.files import write_text
from phonovar.formats.text import read_bytes, read_text
from phonovar.pipeline.config import is_runnable, parse
from phonovar.settings import WORKFLOW

CONFIG = Path("phonovar.yaml")
SLURM = Path("profiles/slurm/config.yaml")
YAML = (".yaml", ".yml")
TARGETS = "check variance consistency identification enhanced proposal verification voices unknown"
CHOOSE_CORES = ("-c", "--cores", "-j", "--jobs", "--profile")
CHOOSE_OUTPUT = ("-n", "--dry", "-q", "--quiet", "--verbose", "-p", "--printshellcmds")
USAGE = """\
usage: phonovar init [FOLDER]
       phonovar compare VOICES AUDIO ... [--csv] [--channel N]
       phonovar [TARGET ...] [--cores N] [--configfile FILE] [other Snakemake options]

init      look at the recordings in this folder, or in FOLDER, and write a phonovar.yaml that
          fits them, which is then used by default; also write profiles/slurm/
compare   rank the speakers of a saved voices.npz for each recording
TARGET    check, variance, consistency, identification, enhanced, proposal,
          verification, voices or unknown; by default all

Without --cores it uses all. Every other argument goes to Snakemake: see `snakemake --help`."""


def main() -> None:
    arguments = sys.argv[1:]
    try:
        if arguments[:1] in (["-h"], ["--help"]):
            print(USAGE)
        elif arguments[:1] == ["compare"]:
            from phonovar.pipeline import compare  # only compare should pay for NumPy

            compare.main(arguments[1:])
        elif arguments[:1] == ["init"] and len(arguments) <= 2:
            init(Path(*arguments[1:]))
        else:
            command = snakemake_command(arguments)
            os.execv(command[0], command)
    except InputError as error:
        sys.exit(f"Error: {error}")


def init(folder: Path = Path()) -> None:
    from phonovar.pipeline.starter import EXAMPLE, propose  # only init should pay for SciPy

    # The example, as init wrote it when it found nothing, holds no work of the user's.
    if CONFIG.exists() and read_bytes(CONFIG) != read_bytes(EXAMPLE):
        print(f"Kept your {CONFIG}. For a new proposal, move it away and run init again.")
    else:
        starter = propose(folder)
        write_text(CONFIG, starter.config)
        todo = "If that is right, run" if starter.ready else "Edit it, then run"
        print(f"{starter.summary}\n\nWrote {CONFIG}. {todo}: phonovar --cores all")
    if not SLURM.exists():
        write_text(SLURM, read_text(WORKFLOW / SLURM))


def snakemake_command(arguments: list[str]) -> list[str]:
    # Snakemake would take a target after the config for another config.
    late = [
        a for before, a in pairwise(arguments) if a in TARGETS.split() and before.endswith(YAML)
    ]
    arguments = late + [argument for argument in arguments if argument not in late]
    if arguments and arguments[0].endswith(YAML) and not arguments[0].startswith(("-", "results/")):
        raise InputError(f"{arguments[0]}: put --configfile before a config's name")
    if not any(argument.startswith(CHOOSE_CORES) for argument in arguments):
        arguments = ["--cores", "all", *arguments]
    if CONFIG.exists() and not any(argument.startswith("--configfile") for argument in arguments):
        arguments += ["--configfile", str(CONFIG)]
    for i, (before, argument) in enumerate(pairwise(list(arguments)), 1):
        if before == "--configfile" or (before.endswith(YAML) and argument.endswith(YAML)):
            arguments[i] = _readable_config(Path(argument))
    # Snakemake's dozen lines on each job are for those who ask; a failed job's log is still shown.
    if not any(argument.startswith(CHOOSE_OUTPUT) for argument in arguments):
        arguments += ["--quiet", "host", "rules"]
    # Naming the profile keeps one in the user's folder from replacing it.
    workflow = ["--workflow-profile", str(WORKFLOW / "profiles" / "default")]
    workflow += ["--snakefile", str(WORKFLOW / "Snakefile")]
    return [_python(), "-m", "snakemake", *workflow, *arguments]


def _readable_config(path: Path) -> str:
    """Snakemake reads configs only in UTF-8, which not every Windows editor writes."""
    parse(path, text := read_text(path))
    if text.encode().splitlines() == read_bytes(path).splitlines():
        return str(path)
    write_text(copy := Path(".snakemake", "phonovar", path.name), text)
    return str(copy)


def _python() -> str:
    """This Python, through a link to its environment if Snakemake cannot use its own path."""
    if is_runnable(sys.executable):
        return sys.executable
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "phonovar")
    link = cache / f"env-{hashlib.sha256(os.fsencode(sys.prefix)).hexdigest()[:16]}"
    if not link.is_symlink():
        cache.mkdir(parents=True, exist_ok=True)
        link.symlink_to(sys.prefix)
    return str(link / Path(sys.executable).relative_to(sys.prefix))
