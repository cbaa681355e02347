import shutil

import pytest

from tests import steady
from tests.browser import harness
from tests.rooms.helpers import Served


@pytest.fixture(scope="session")
def server(harness_with_chromium):
    with harness.jupyter_server() as started:
        startup = started.ipython / "profile_default" / "startup"
        startup.mkdir(parents=True)
        shutil.copy(steady.__file__, startup)
        yield started


@pytest.fixture
def new_tab(browser, server):
    with harness.tabs_of(browser, server) as make:
        yield make


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def visit(browser):
    """A new browser, with no cookies and no token, at an address."""
    tabs = []

    def make(address, **context):
        tabs.append(tab := harness.Tab(browser, None, **context))
        tab.page.goto(address)
        return tab

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("served")) as server:
        yield server
