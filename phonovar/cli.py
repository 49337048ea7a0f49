"""The installed command: Snakemake on the packaged workflow, in the current folder."""

import os
import sys
from itertools import pairwise
from pathlib import Path

from phonovar.config import WORKFLOW, parse
from phonovar.errors import InputError
from phonovar.formats.files import write_text
from phonovar.formats.text import read_bytes, read_text

CONFIG = Path("phonovar.yaml")
STARTERS = {
    CONFIG: "examples/own-recordings.yaml",
    Path("profiles/slurm/config.yaml"): "profiles/slurm/config.yaml",
}
YAML = (".yaml", ".yml")
TARGETS = ("check", "variance", "identification", "enhanced", "proposal", "unknown")
CHOOSE_CORES = ("-c", "--cores", "-j", "--jobs", "--profile")
USAGE = """\
usage: phonovar init
       phonovar [TARGET ...] [--cores N] [--configfile FILE] [other Snakemake options]

init      write phonovar.yaml, which is then used by default, and profiles/slurm/
TARGET    check, variance, identification, enhanced, proposal or unknown; by default all

Without --cores it uses all. Every other argument goes to Snakemake: see `snakemake --help`."""


def main() -> None:
    arguments = sys.argv[1:]
    try:
        if arguments[:1] in (["-h"], ["--help"]):
            print(USAGE)
        elif arguments == ["init"]:
            init()
        else:
            os.execv(sys.executable, snakemake_command(arguments))
    except InputError as error:
        sys.exit(f"Error: {error}")


def init() -> None:
    for target, source in STARTERS.items():
        if target.exists():
            print(f"Kept your {target}")
        else:
            write_text(target, read_text(WORKFLOW / source))
            print(f"Wrote {target}")
    print(f"Edit {CONFIG}, then run: phonovar check")


def snakemake_command(arguments: list[str]) -> list[str]:
    # Snakemake would take a target after the config for another config.
    late = [a for before, a in pairwise(arguments) if a in TARGETS and before.endswith(YAML)]
    arguments = late + [argument for argument in arguments if argument not in late]
    if arguments and arguments[0].endswith(YAML) and not arguments[0].startswith(("-", "results/")):
        raise InputError(f"{arguments[0]}: put --configfile before a config's name")
    if not any(argument.startswith(CHOOSE_CORES) for argument in arguments):
        arguments = ["--cores", "all", *arguments]
    if CONFIG.exists() and not any(argument.startswith("--configfile") for argument in arguments):
        arguments += ["--configfile", str(CONFIG)]
    for i, (before, argument) in enumerate(pairwise(list(arguments)), 1):
        if before == "--configfile" or (before.endswith(YAML) and argument.endswith(YAML)):
            parse(Path(argument))
            arguments[i] = _in_utf8(Path(argument))
    # Naming the profile keeps one in the user's folder from replacing it.
    workflow = ["--workflow-profile", str(WORKFLOW / "profiles" / "default")]
    workflow += ["--snakefile", str(WORKFLOW / "Snakefile")]
    return [sys.executable, "-m", "snakemake", *workflow, *arguments]


def _in_utf8(path: Path) -> str:
    """Snakemake reads configs only in UTF-8, which not every Windows editor writes."""
    if read_bytes(path).decode(errors="replace").splitlines() == read_text(path).splitlines():
        return str(path)
    copy = Path(".snakemake", "phonovar", path.name)
    write_text(copy, read_text(path))
    return str(copy)
