import shutil

import pytest

from tests import steady
from tests.browser import harness


@pytest.fixture(scope="session")
def server(browser):
    with harness.jupyter_server() as started:
        startup = started.ipython / "profile_default" / "startup"
        startup.mkdir(parents=True)
        shutil.copy(steady.__file__, startup)
        yield started


@pytest.fixture
def new_tab(browser, server):
    tabs = []

    def make(**context):
        tabs.append(harness.Tab(browser, server, **context))
        return tabs[-1]

    yield make
    for each in tabs:
        each.close()
    # A widget's script is loaded from a blob, which tells its errors from JupyterLab's own.
    assert [error for each in tabs for error in each.errors if "blob:" in error] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
