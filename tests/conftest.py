import os
import tempfile
import warnings
from functools import partial

import nbval.kernel
import pytest

from dogfight_nb.framework import registry
from tests.steady import make_steady


def pytest_configure(config):
    """Over TCP, one worker's kernel can take a port that another's has chosen but not opened."""
    if os.name != "nt" and len(tempfile.gettempdir()) <= 70:  # A socket's path must be short.
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        manager = partial(nbval.kernel.KernelManager, transport="ipc", ip=f"{folder.name}/kernel")
        nbval.kernel.KernelManager = manager


@pytest.fixture(autouse=True)
def _steady():
    make_steady()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server for each file, so that its deals do not depend on which files ran before."""
    from tests.rooms.helpers import Served

    with Served(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def own_registry(monkeypatch):
    """Games that a test registers are forgotten after it."""
    monkeypatch.setattr(registry, "_registered", {})


@pytest.fixture
def odds_off(monkeypatch):
    """For tests that search a page for hidden cards. With odds on, Circuit lists all unseen ones.

    The tests of twin rooms compare whole pages, with the odds on as well.
    """
    from dogfight_nb.ui.game import settings

    monkeypatch.setattr(settings, "_DEFAULTS", {**settings._DEFAULTS, "show_odds": False})


@pytest.fixture(scope="session")
def harness_with_chromium():
    from tests.browser import harness

    if not harness.find_chromium():
        complaint = "No Chromium found: install it, or name it in DOGFIGHT_CHROMIUM."
        if os.environ.get("CI"):
            pytest.fail(complaint)
        warnings.warn(f"BROWSER TESTS SKIPPED. {complaint}", stacklevel=1)
        pytest.skip(complaint)
    return harness


@pytest.fixture(scope="module")
def browser(harness_with_chromium):
    """For one file at a time: Playwright's event loop would stop other tests starting theirs."""
    with harness_with_chromium.chromium() as launched:
        yield launched
