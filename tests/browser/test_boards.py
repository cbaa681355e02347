"""The menu, the largest options, and watching two bots."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import ACTIONS

pytestmark = pytest.mark.browser


def test_the_menu_and_the_largest_options_fit_a_laptop(tab):
    tab.run("menu = df.play(); menu")
    assert_fits(tab)
    assert_accessible(tab)

    def start(name, **options):
        tab.use(f"button[data-ui='play:{name}']")
        tab.use("[data-ui=setup]")
        for option, value in options.items():
            tab.board.locator(f"[name={option}]").fill(str(value))
        tab.use("[data-ui=new]")

    start("circuit", hand=10)
    assert_fits(tab)
    last, table = (tab.board.locator(each).last.bounding_box() for each in (ACTIONS, ".df-table"))
    assert last["x"] + last["width"] <= table["x"] + table["width"]
    tab.use("[data-ui=back]")
    start("aces", width=20, length=30)
    tab.use("[data-ui='board:zoom']")
    assert_fits(tab)
    assert tab.board.locator("[data-action='place a1']").bounding_box()["width"] >= 43


def test_pause_stops_two_bots_at_the_move_being_shown(tab):
    tab.run("board = df.Circuit(seed=1, player='rookie'); board.pace = 'slow'; board")
    tab.board.locator("[data-ui=log]").click()
    # Found and clicked in one step, so that the click surely lands during the move.
    shown = tab.page.wait_for_function(
        """() => {
            const widget = document.querySelector(".df-widget");
            if (!widget.querySelector(".df-status").innerText.includes(" flies ")) return false;
            const line = widget.querySelector(".df-line")?.dataset.key;
            if (!line) return false;
            widget.querySelector("[data-ui=pause]").click();
            return line;
        }"""
    )
    tab.page.wait_for_selector(".df-cover [data-ui=pause]:has-text('Play')")
    since = tab.python(f"print([each.text for each in board.game.log()[{shown.json_value()}:]])")
    assert "flies" in since
    assert "chooses" not in since
