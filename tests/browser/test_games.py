"""Every game, played to its end in real JupyterLab."""

from functools import cache

import pytest

from dogfight_nb.framework.registry import BUILT_IN, spec_named
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import ACTIONS, PHONE, tabs_of

pytestmark = pytest.mark.browser
every_game = pytest.mark.parametrize("name", BUILT_IN)
LAYOUT = """board => [".df-header", ".df-stage", ".df-tray", ".df-rail"].map(part => {
    const { offsetTop, offsetHeight } = board.querySelector(part);
    return [offsetTop, offsetHeight];
})"""


@pytest.fixture(scope="module")
def notebooks(browser, server):
    """JupyterLab takes longer to open than a game takes to play, so five games share a page."""
    with tabs_of(browser, server) as new_tab:

        @cache
        def opened(dark=False, subshells=False, phone=False):
            touch = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
            tab = new_tab(**touch) if phone else new_tab()
            return tab.open(server.write_notebook([""]), dark, subshells)

        yield opened


def quick(tab, name, pace="instant"):
    """Show the short game that the menu starts."""
    preset = dict(spec_named(name).board.first_game)
    widget = "WW2" if name == "ww2" else name.title()
    cell = (
        f"import dogfight_nb as df; board = df.{widget}(seed=3, pace={pace!r}, **{preset}); board"
    )
    tab.page.evaluate(
        """cell => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(cell)""",
        cell,
    )
    tab.command("notebook:run-all-cells")
    tab.page.locator(f".dogfight[data-game={name}]").scroll_into_view_if_needed()
    return tab


@every_game
def test_by_mouse_on_a_laptop(notebooks, name):
    tab = quick(notebooks(subshells=True), name, "normal")
    for _ in range(2):
        assert_fits(tab)
        assert_accessible(tab)
        tab.use(ACTIONS)
    tab.finish("click")
    assert tab.python("print(board.over)") == "True"
    assert tab.python("print(board.game.outcome.reason)") in tab.page.inner_text(
        ".df-widget ~ [aria-live]"
    )


@every_game
def test_by_keyboard_in_the_dark(notebooks, name):
    tab = quick(notebooks(dark=True), name)
    assert_accessible(tab)
    tab.finish("key")
    assert_accessible(tab)
    assert tab.python("print(board.over)") == "True"


@every_game
def test_by_touch_on_a_phone(notebooks, name):
    tab = quick(notebooks(phone=True), name)
    before = tab.board.evaluate(LAYOUT)
    for _ in range(2):
        assert_fits(tab, tall=True)
        tab.use(ACTIONS, "tap")
        assert tab.board.evaluate(LAYOUT) == before
    tab.finish("tap")
    assert_fits(tab, tall=True)
    assert tab.python("print(board.over)") == "True"
