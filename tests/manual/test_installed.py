"""The installed package: the demo, and the tutorials exactly as the manual has them."""

import html
import os
import re
import subprocess
import sys

import pytest
import yaml
from runs import ROOT, SMALL_DEMO

pytestmark = pytest.mark.package


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """Runs commands where the wheel is installed, at a path with a space.

    PHONOVAR_TEST_INSTALL may name another thing for pip to install, such as a git address.
    """
    home = tmp_path_factory.mktemp("installed")
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    variables |= {"XDG_CACHE_HOME": str(home), "PATH": f"{home}/an env/bin:{os.environ['PATH']}"}

    def shell(commands, folder):
        command = ["bash", "-ec", commands]
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    subprocess.run([sys.executable, "-m", "venv", home / "an env"], check=True)
    wheel = f"pip wheel -qq --no-deps '{ROOT}' && pip install -qq *.whl"
    source = os.environ.get("PHONOVAR_TEST_INSTALL")
    shell(f"pip install -qq '{source}'" if source else wheel, home)
    return shell


@pytest.fixture
def folder(shared, tmp_path):
    """Where the public corpora are already downloaded."""
    (tmp_path / "resources").mkdir()
    (tmp_path / "resources/fsdd").symlink_to(shared / "corpora/fsdd")
    (tmp_path / "resources/librispeech").symlink_to(shared / "corpora/librispeech/enrolled")
    return tmp_path


def words(text):
    return " ".join(text.split())


def test_the_demo_runs_in_an_empty_folder(shell, tmp_path):
    (folder := tmp_path / "my study").mkdir()
    (folder / "phonovar.yaml").write_text(yaml.safe_dump(SMALL_DEMO))
    shell("phonovar --cores 2", folder)
    assert "synthetic" in (folder / "results/phonovar/report.html").read_text()


@pytest.mark.parametrize("page", ["tutorial-consistency.md", "tutorial-voices.md"])
def test_a_tutorial_gives_what_it_shows(shell, folder, page):
    """Commands run, a config replaces phonovar.yaml, and text is a part of the last output."""
    text, output = (ROOT / "docs" / page).read_text(), ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            output = words(shell(block, folder))
        elif language == "yaml":
            (folder / "phonovar.yaml").write_text(block)
        else:
            assert [line for line in block.splitlines() if words(line) not in output] == [], output
    report = (folder / "results/my-study/report.html").read_text()
    report = words(html.unescape(re.sub("<[^>]*>", "", report)))
    quotes = re.findall("^> (.*)", text, re.MULTILINE)
    assert quotes and [quote for quote in quotes if words(quote) not in report] == []


def test_the_notebook_page_gives_what_it_shows(shell, folder):
    page = (ROOT / "docs/notebook.md").read_text().replace("\n```\n", "\n\n")
    (folder / "page.txt").write_text(page)
    assert "Test passed" in shell("python -m doctest -v -o NORMALIZE_WHITESPACE page.txt", folder)
