import pytest

from tests.browser import harness
from tests.steady import make_kernels_steady


@pytest.fixture(scope="session")
def server(harness_with_chromium):
    with harness.jupyter_server() as started:
        make_kernels_steady(started.ipython)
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
