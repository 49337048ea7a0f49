import os
from pathlib import Path

import pytest
from hypothesis import settings

# Two test processes, each with a pool of BLAS threads, would only wait on each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real speech and reference figures."""
    folder = os.environ.get("PHONOVAR_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs real speech: set PHONOVAR_TEST_DATA (see docs/contributing.md)")
    return Path(folder).resolve()
