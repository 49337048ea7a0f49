import os
import shutil
import subprocess
import sys

from runs import ROOT


def test_a_package_that_needs_a_compiler_is_named_and_not_built(tmp_path):
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "envs").mkdir()
    (tmp_path / "envs/requirements.txt").write_text("source-only==1.0\n")
    (tmp_path / "source_only-1.0.tar.gz").touch()
    offline = {"PYTHON": sys.executable, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    done = subprocess.run(
        [tmp_path / "run", "true"], env=os.environ | offline, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "No matching distribution found for source-only==1.0" in done.stderr
    assert "COMPILE=1" in done.stderr
    assert not (tmp_path / ".venv/.built").exists()
