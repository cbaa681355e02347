"""From a wheel and from a git URL, on every Python that the package claims."""

import re
import shlex

import pytest

from tests.hosting.environments import (
    NOTEBOOKS,
    PROJECT,
    PYTHONS,
    check_stored_outputs,
    find_python,
    launched,
    make_venv,
    play_from_the_menu,
    run,
    run_the_start_notebook,
    visiting,
)

pytestmark = pytest.mark.hosting
OLDEST, *BETWEEN, NEWEST = PYTHONS
CHECKERS = ["nbval", "ipykernel"]


def open_and_play(browser, scripts, scratch):
    command = [scripts / "dogfight", scratch / "my games"]
    with launched(scratch, *command) as (opened, _), visiting(browser, opened) as tab:
        run_the_start_notebook(tab)
        assert tab.python("print(df.__file__)").startswith(str(scripts.parent))
        assert tab.finish()
    with launched(scratch, *command, "--play") as (opened, _), visiting(browser, opened) as tab:
        play_from_the_menu(tab)


def copy_and_check(scripts, scratch, repository):
    work = scratch / "copies"
    run(scripts / "dogfight", work, "--copy-only", cwd=scratch)
    for name in NOTEBOOKS:
        assert (work / name).read_bytes() == (repository / "notebooks" / name).read_bytes()
    check_stored_outputs(scripts, work)
    (work / "start.ipynb").write_text("my own work")
    assert "Kept your own start.ipynb" in run(scripts / "dogfight", work, "--copy-only")
    assert (work / "start.ipynb").read_text() == "my own work"


def test_a_wheel_on_the_oldest_of_everything(browser, wheel, repository, scratch):
    assert PROJECT["requires-python"] == f">={OLDEST}"
    bounds = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["lab"]
    assert all(">=" in bound for bound in bounds)
    # Where JupyterLab needs a newer release than we do, its bound comes later and wins.
    floors = {bound.split(">=")[0]: bound.replace(">=", "==") for bound in bounds}.values()
    python = find_python(OLDEST, scratch)
    scripts = make_venv(scratch / "venv", f"{wheel}[lab]", *floors, *CHECKERS, python=python)
    open_and_play(browser, scripts, scratch)
    copy_and_check(scripts, scratch, repository)


def test_the_widgets_work_on_colabs_versions(wheel, repository, scratch):
    colab = ["ipywidgets==7.7.1", "traitlets==5.7.1", "ipython==7.34.0", "ipykernel==6.17.1"]
    testing = ["pytest", "pytest-timeout", "nbval", "hypothesis"]
    scripts = make_venv(scratch / "venv", wheel, *colab, *testing)
    run(scripts / "python", "-m", "pytest", "tests/widgets", "-m", "not slow", cwd=repository)


def git_install(repository):
    """What the manual gives to pip."""
    manual = (repository / "docs/guides/hosting.md").read_text("utf-8")
    line = re.search(r"^pip install (.*git\+.*)$", manual, re.MULTILINE)[1]
    return shlex.split(line.replace("file:///path/to/clone", repository.as_uri()), comments=True)


def test_the_oldest_pythons_own_pip_takes_the_git_url(repository, scratch):
    wanted = git_install(repository)
    scripts = make_venv(scratch / "venv", "--no-deps", *wanted, python=find_python(OLDEST, scratch))
    assert "BSD-3-Clause" in next(scripts.parent.rglob("dogfight_nb-*/METADATA")).read_text("utf-8")


def test_a_git_url_on_the_newest_of_everything(browser, repository, scratch):
    wanted = git_install(repository)
    scripts = make_venv(scratch / "venv", *wanted, *CHECKERS, python=find_python(NEWEST, scratch))
    open_and_play(browser, scripts, scratch)
    copy_and_check(scripts, scratch, repository)


@pytest.mark.parametrize("version", BETWEEN)
def test_the_same_outputs_on_each_python_between(version, wheel, repository, scratch):
    scripts = make_venv(scratch / "venv", wheel, *CHECKERS, python=find_python(version, scratch))
    copy_and_check(scripts, scratch, repository)
