import shutil
import sys

import pytest

from tests.hosting.environments import ROOT, run


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The last commit, which is what other people get."""
    folder = tmp_path_factory.mktemp("repository")
    if (ROOT / ".git").exists():
        run("git", "clone", "--quiet", ROOT, folder)
    else:
        pytest.skip("The hosting checks install the last commit, so they need a git clone.")
    return folder


@pytest.fixture(scope="session")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture
def scratch(tmp_path):
    """A folder that goes straight after its test, since environments are large."""
    yield tmp_path
    shutil.rmtree(tmp_path, ignore_errors=True)
