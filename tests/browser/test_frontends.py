"""Games in Notebook 7 and in Voilà, which lay out and theme a page unlike JupyterLab."""

import shutil
from pathlib import Path

import pytest

from dogfight_nb.kit.registry import BUILT_IN
from tests.browser.harness import ACTIONS, LAPTOP, PHONE
from tests.browser.wall import wall

pytestmark = pytest.mark.browser
THEMES = pytest.mark.parametrize("theme", ["light", "dark"])
GAME = "df.Circuit(seed=4, damage_limit=3)"
FRONT_DOOR = Path(__file__).parents[2] / "notebooks" / "play.ipynb"


@pytest.fixture
def voila(new_tab, server):
    """Voilà's page asks other hosts for fonts and scripts. The games must not need them."""
    with wall() as (proxy, _):

        def visit(name, theme="light", **context):
            tab = new_tab(proxy=proxy, **context)
            tab.page.goto(f"{server.url}/voila/render/{name}?token={server.token}&theme={theme}")
            tab.board.wait_for()
            return tab

        yield visit


def theme_of(board):
    paper = board.evaluate("board => getComputedStyle(board).backgroundColor.match(/\\d+/g)")
    return "dark" if max(map(int, paper[:3])) < 128 else "light"


def fits_across(board, viewport):
    box = board.bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"]


@THEMES
def test_a_game_is_finished_in_notebook_7(tab, theme):
    board = tab.run(GAME, dark=theme == "dark", route="notebooks")
    assert tab.page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    tab.page.wait_for_function(
        f"document.body.dataset.jpThemeName === 'JupyterLab {theme.title()}'"
    )
    assert theme_of(board) == theme
    assert fits_across(board, LAPTOP)
    assert tab.finish("key" if theme == "dark" else "click")

    cells = "jupyterapp.shell.currentWidget.model.cells.length"
    board.locator("xpath=..").press("b")
    assert tab.page.evaluate(cells) == 1
    board.locator("xpath=..").press("Shift+Enter")
    tab.page.wait_for_function(f"{cells} == 2")


@THEMES
def test_a_game_is_finished_in_voila(voila, server, theme):
    tab = voila(server.write_notebook([f"import dogfight_nb as df; {GAME}"]), theme)
    assert theme_of(tab.board) == theme
    assert fits_across(tab.board, LAPTOP)
    assert tab.finish("key" if theme == "dark" else "click")


def test_the_front_door_shows_no_code_and_starts_every_game_on_a_phone(voila, server):
    shutil.copy(FRONT_DOOR, server.root)
    tab = voila(FRONT_DOOR.name, viewport=PHONE, has_touch=True, is_mobile=True)
    assert tab.page.title().startswith("Dogfight")
    assert "df.play" not in tab.page.locator("body").inner_text()
    assert tab.page.evaluate("innerWidth") == PHONE["width"]
    for name in BUILT_IN:
        assert fits_across(tab.board, PHONE)
        tab.use(f"button[data-ui='play:{name}']", "tap")
        tab.use(ACTIONS, "tap")
        assert tab.board.get_attribute("data-game") == name
        assert fits_across(tab.board, PHONE)
        tab.use("[data-ui=back]", "tap")
    tab.page.wait_for_timeout(500)  # What to keep is sent just after the page.
    assert tab.page.locator(".df-banner").inner_text() == "", "Nothing was restarted"
    tab.page.reload()
    assert "This browser kept" in tab.page.locator(".df-banner[data-state=offer]").inner_text()
