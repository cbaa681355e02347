"""Binder's build, as far as it can be tried without a Docker engine.

repo2docker first installs a lock file of its own, so people get its old versions wherever
binder/ allows them. These checks begin from the same versions, which they take from PyPI.
"""

import os
import re
import shutil

import pytest
import yaml
from packaging.version import InvalidVersion, Version
from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.test_rooms import board_of, invite, offered, play, play_a_round
from tests.hosting.environments import (
    check_stored_outputs,
    find_python,
    launched,
    make_venv,
    play_from_the_menu,
    run,
    run_the_start_notebook,
    visiting,
)
from tools.binder_links import PAGES

pytestmark = pytest.mark.hosting

VOILA, LAB = PAGES.values()
# What repo2docker puts in every image, but for JupyterHub's sign-in.
BASE = ("jupyterlab", "notebook", "ipywidgets", "jupyter-resource-usage", "jupyter-offlinenotebook")
PYPI_NAMES = {"nbconvert-core": "nbconvert", "python-fastjsonschema": "fastjsonschema"}


def locked_versions(lock):
    """Read each package's version from the addresses in a conda lock file."""
    versions = {}
    for name, version in re.findall(r"/(\w[\w.-]*)-([^-/]+)-[^-/]+\.(?:conda|tar\.bz2)", lock):
        try:
            versions[PYPI_NAMES.get(name, name)] = Version(version)
        except InvalidVersion:  # It is one of the system's own, such as tzdata 2025c.
            continue
    return {name: version for name, version in versions.items() if not name.startswith("_")}


@pytest.fixture(scope="module")
def image(repository, tmp_path_factory):
    """Follow repo2docker's plan. Gives the folder of programs, and the user's home."""
    folder = tmp_path_factory.mktemp("binder")
    tool = make_venv(folder / "tool", "jupyter-repo2docker")
    plan = run(tool / "repo2docker", "--no-build", "--user-id=1000", "--user-name=me", repository)
    escaped = re.search(r"environment-2epy\S+-2elock", plan)[0]  # A dot is "-2e" there.
    lock_name = escaped.replace("-2e", ".").replace("-2d", "-")
    assert plan.index(escaped) < plan.index("env update") < plan.index("./binder/postBuild")
    assert "binder/environment.yml" in plan

    locked = locked_versions(next(tool.parent.rglob(lock_name)).read_text())
    constraints = folder / "locked.txt"
    constraints.write_text("".join(f"{name}=={version}\n" for name, version in locked.items()))
    python = find_python(f"{locked['python'].major}.{locked['python'].minor}", folder)
    scripts = make_venv(folder / "env", "--constraint", constraints, *BASE, python=python)
    kernel = run(scripts / "python", "-c", "import ipykernel; print(ipykernel.__version__)")
    assert Version(kernel) == locked["ipykernel"]

    home = folder / "home"
    run("git", "clone", "--quiet", repository, home)
    recipe = yaml.safe_load((home / "binder" / "environment.yml").read_text())
    wanted = [name for name in recipe["dependencies"] if not name.startswith("python=")]
    run(scripts / "python", "-m", "pip", "install", *wanted)
    path = os.pathsep.join([str(scripts), *os.get_exec_path()])
    run(home / "binder" / "postBuild", cwd=home, PATH=path)
    yield scripts, home
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def binder(image, browser, scratch):
    """Start the image's server. Gives a tab that is signed in to it, and its address."""
    scripts, home = image
    command = [scripts / "python", "-m", "jupyterlab", "--allow-root"]
    with (
        launched(scratch, *command, cwd=home) as (opened, address),
        visiting(browser, opened, has_touch=True, reduced_motion="reduce") as tab,
    ):
        tab.page.wait_for_selector(".jp-Launcher")
        tab.page.on("dialog", lambda leave_unsaved: leave_unsaved.accept())
        yield tab, address


def test_friends_play_through_a_room_on_the_versions_that_repo2docker_locks(binder, browser):
    host, address = binder
    host.page.goto(f"{address}/{VOILA}")
    host.use('button[data-ui="play:circuit"]')
    with visiting(browser, invite(host), viewport=PHONE, reduced_motion="reduce") as friend:
        # The host has not clicked, so only an update from the room's own thread can show this.
        expect(board_of(host).locator("[data-here]")).to_have_attribute("data-here", "true")
        assert offered(host) != offered(friend)
        play_a_round([host, friend])
        play([host, friend])


def test_both_links_work_and_every_notebook_gives_its_stored_outputs(binder, image):
    tab, address = binder
    tab.page.goto(f"{address}/{LAB}")
    run_the_start_notebook(tab)
    settings = tab.page.request.get(
        f"{address}/lab/api/settings/@jupyterlab/apputils-extension:kernels-settings"
    ).json()
    assert settings["schema"]["properties"]["commsOverSubshells"]["default"] == "disabled"

    tab.page.set_viewport_size(PHONE)
    tab.page.goto(f"{address}/{VOILA}")
    play_from_the_menu(tab, "tap")

    scripts, home = image
    run(scripts / "python", "-m", "pip", "install", "nbval")
    run("git", "restore", "notebooks", cwd=home)
    check_stored_outputs(scripts, home / "notebooks")
