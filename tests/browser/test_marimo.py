"""marimo puts each widget in a shadow root, which the page's own styles never reach."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.checks import assert_fits
from tests.browser.harness import ACTIONS, PATIENCE, Tab, quiet_ports, wait_until
from tests.browser.wall import wall
from tests.steady import MAKE_STEADY

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not (find_spec("marimo") or os.getenv("CI")), reason="It needs marimo."),
]
expect.set_options(timeout=PATIENCE)
NOTEBOOK = f"""
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import dogfight_nb as df

    {MAKE_STEADY}
    df.play()
    return (df,)


@app.cell
def _(df):
    df.Lab("aces.duel", start="simulate", seed=1)
    return
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def marimo(folder):
    """Serve the notebook on loopback, and give its address."""
    (folder / "notebook.py").write_text(NOTEBOOK)
    port = next(port for port in quiet_ports(20) if not is_listening(port))
    command = [sys.executable, "-m", "marimo", "run", "notebook.py", "--headless", f"--port={port}"]
    own_folders = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "STATE")}
    env = os.environ | own_folders | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    with subprocess.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: server.poll() is not None or is_listening(port))
            assert server.poll() is None, "marimo did not start"
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def test_every_board_and_the_lab_are_styled_and_answer_clicks(browser, tmp_path):
    with marimo(tmp_path) as address, wall() as (proxy, _):
        tab = Tab(browser, None, proxy=proxy)
        tab.page.goto(address)
        expect(tab.board.locator(".df-tiles")).to_have_css("display", "grid")
        assert tab.board.evaluate("board => board.getRootNode() instanceof ShadowRoot")
        for name in BUILT_IN:
            tab.use(f"button[data-ui='play:{name}']")
            expect(tab.board.locator(".df-table")).to_have_css("display", "grid")
            assert_fits(tab)
            tab.use(ACTIONS)
            tab.use("[data-ui=back]")

        lab = tab.page.locator(".dogfight").nth(1)
        tab.use(lab.get_by_role("button", name="Run 100", exact=True))
        expect(lab).to_contain_text("100 duels")
        assert lab.bounding_box()["height"] < 700  # Without its styles it is several screens tall.
        tab.page.context.close()
    assert [error for error in tab.errors if "blob:" in error or "@file" in error] == []
