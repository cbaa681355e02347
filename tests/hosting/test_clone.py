"""A newcomer's first commands in a fresh clone."""

import sys

import pytest

from tests.hosting.environments import launched, run, run_the_start_notebook, visiting

pytestmark = pytest.mark.hosting


def test_one_command_opens_the_start_notebook_and_one_runs_the_tests(browser, repository, scratch):
    clone = scratch / "a clone"
    run("git", "clone", "--quiet", repository, clone)
    command = [sys.executable, clone / "run.py"]
    with launched(scratch, *command) as (opened, _), visiting(browser, opened) as tab:
        run_the_start_notebook(tab)
        assert tab.python("print(df.__file__)").startswith(str(clone / "dogfight_nb"))
    assert "Installing" in (scratch / "jupyter.log").read_text()

    with launched(scratch, *command):
        assert "Installing" not in (scratch / "jupyter.log").read_text()

    report = run(*command, "test", "notebooks/start.ipynb", "tests/test_command.py", cwd=scratch)
    assert "2 workers" in report and " passed" in report
    assert run("git", "status", "--porcelain", cwd=clone) in ("", " M notebooks/start.ipynb\n")
