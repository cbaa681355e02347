"""Binder's build, as far as it can be tried without a Docker engine."""

import os

import pytest

from tests.browser.harness import PHONE
from tests.hosting.environments import (
    check_stored_outputs,
    launched,
    make_venv,
    need,
    play_from_the_menu,
    run,
    run_the_start_notebook,
    visiting,
)
from tools.binder_links import PAGES

pytestmark = pytest.mark.hosting


def test_repo2docker_plans_the_environment_and_then_post_build(repository, scratch):
    scripts = make_venv(scratch / "venv", "jupyter-repo2docker")
    plan = run(
        scripts / "repo2docker", "--no-build", "--user-id=1000", "--user-name=me", repository
    )
    assert 0 < plan.index("env update") < plan.index("./binder/postBuild")
    assert "binder/environment.yml" in plan


def test_both_links_work_in_the_environment(browser, repository, scratch):
    home, scripts = scratch / "home", scratch / "env" / "bin"
    run("git", "clone", "--quiet", repository, home)
    recipe = home / "binder" / "environment.yml"
    run(need("micromamba"), "create", "-y", "-p", scripts.parent, "-f", recipe)
    path = os.pathsep.join([str(scripts), *os.get_exec_path()])
    run(home / "binder" / "postBuild", cwd=home, PATH=path)

    voila, lab = PAGES.values()
    command = [scripts / "python", "-m", "jupyterlab", "--allow-root"]
    with (
        launched(scratch, *command, cwd=home) as (opened, address),
        visiting(browser, opened, has_touch=True) as tab,
    ):
        tab.page.wait_for_selector(".jp-Launcher")
        tab.page.goto(f"{address}/{lab}")
        run_the_start_notebook(tab)
        settings = tab.page.request.get(
            f"{address}/lab/api/settings/@jupyterlab/apputils-extension:kernels-settings"
        ).json()
        assert settings["schema"]["properties"]["commsOverSubshells"]["default"] == "disabled"

        tab.page.on("dialog", lambda leave_unsaved: leave_unsaved.accept())
        tab.page.set_viewport_size(PHONE)
        tab.page.goto(f"{address}/{voila}")
        play_from_the_menu(tab, "tap")

    run(scripts / "python", "-m", "pip", "install", "nbval")
    run("git", "restore", "notebooks", cwd=home)
    check_stored_outputs(scripts, home / "notebooks")
