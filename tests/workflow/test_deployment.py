import re
import shutil
import subprocess
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from runs import ROOT, SMALL_DEMO, Run

from phonovar import cli
from phonovar.errors import InputError


@pytest.mark.parametrize(
    ("python", "aligner"), [("3.11", "5.1.1"), ("3.12", "5.0.4"), ("3.13", "5.1.1"), ("3.14", None)]
)
def test_the_environments_are_in_step_with_the_package(python, aligner):
    def needed(lines):
        listed = map(Requirement, lines)
        return [r for r in listed if not r.marker or r.marker.evaluate({"python_version": python})]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    lines = (ROOT / "envs/requirements.txt").read_text().splitlines()[1:]
    pins = {r.name: str(r.specifier).removeprefix("==") for r in needed(lines)}
    running = needed(project["dependencies"] + extras["align"])
    wanted = running + needed(extras["test"])
    assert set(pins) == {requirement.name for requirement in wanted}
    assert all(pins[requirement.name] in requirement.specifier for requirement in wanted)
    assert pins.get("pocketsphinx") == aligner  # the newest that needs no compiler
    conda = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())["dependencies"]
    if f"python={python}" in conda:
        assert sorted(conda[-1]["pip"]) == sorted(f"{r.name}=={pins[r.name]}" for r in running)


def test_init_writes_a_config_that_is_then_used_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "--configfile" not in cli.snakemake_command(["check"])
    cli.init()
    assert (tmp_path / "profiles/slurm/config.yaml").exists()
    assert cli.snakemake_command(["-n", "check"])[-3:] == ["check", "--configfile", "phonovar.yaml"]
    (tmp_path / "other.yaml").write_text("name: other")
    command = cli.snakemake_command(["--configfile", "other.yaml", "check"])
    assert "--cores all check --configfile other.yaml --quiet" in " ".join(command)
    cli.CONFIG.write_text("name: mine")
    cli.init()
    assert cli.CONFIG.read_text() == "name: mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_command_reads_a_config_as_windows_saves_it(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    cli.CONFIG.write_bytes("# mine\r\nname: José\r\n".encode(encoding))
    done = subprocess.run(cli.snakemake_command(["--list-rules"]), capture_output=True, text=True)
    assert "phonovar run José" in done.stderr


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("name: a\nvariance:\n\talpha: 1", [], "phonovar.yaml, line 3"),
        ("variance:\n  corpus:\n    audio: {speaker}/{word}.wav", [], "line 3.*quotes"),
        ('data_dir: "C:\\Users"', [], "line 1.*backslash"),
        ("", ["--configfile", "other.yaml"], "other.yaml: No such file"),
        ("", ["phonovar.yaml"], "put --configfile before"),
    ],
)
def test_the_command_names_a_mistake(tmp_path, monkeypatch, text, arguments, message):
    monkeypatch.chdir(tmp_path)
    cli.CONFIG.write_text(text)
    with pytest.raises(InputError, match=message):
        cli.snakemake_command(arguments)


@pytest.mark.slurm
def test_slurm_gives_the_tables_of_a_local_run(tmp_path):
    run = Run(tmp_path, SMALL_DEMO)
    polling = [
        "--slurm-init-seconds-before-status-checks",
        "2",
        "--seconds-between-status-checks",
        "2",
    ]
    output = run("--profile", str(ROOT / "profiles/slurm"), *polling, cores=8)
    assert 0 < len(re.findall("submitted with SLURM jobid", output)) <= 36
    remote = run.tables()
    shutil.rmtree(run.results)
    run()
    assert run.tables() == remote
