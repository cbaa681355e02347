"""What is special to Dogfight Squadron, in real JupyterLab."""

import re

import pytest

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import PHONE

pytestmark = pytest.mark.browser

CAMPAIGN = "board = df.Squadron(seed=3, pace='instant', mode='campaign'); board"
FLY_THE_WAVE = """
game = board.game.copy()
while not game.view()["sides"][0]["sheet"]:
    game.play(game.to_act[0], df.bot("rookie", seed=1)(game.seat(game.to_act[0])))
board.game = game
"""


def boxes(tab, selector):
    return tab.board.locator(selector).evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def test_twenty_five_a_side_fit_the_sky_with_every_pursuer_behind(tab):
    tab.run("df.Squadron(seed=3, pace='instant', planes=25)")
    assert_fits(tab)
    [sky], cells = boxes(tab, ".df-stage"), boxes(tab, ".squadron-cell:not(.squadron-lit)")
    assert len(cells) == 24
    assert all(sky["top"] <= cell["top"] and cell["bottom"] <= sky["bottom"] + 1 for cell in cells)
    assert (
        min(box["height"] for box in boxes(tab, ".squadron-cell:not(.squadron-lit) text:visible"))
        >= 11
    )
    for pair in tab.board.locator(".squadron-cell > svg").all()[:6]:
        seat = int(pair.get_attribute("aria-label").startswith("Blue"))
        behind, ahead = (
            pair.locator(f"[data-key^=plane-{s}]").bounding_box() for s in (seat, 1 - seat)
        )
        assert behind["x"] + behind["width"] < ahead["x"]


def test_a_campaign_is_planned_by_slider_and_flown_to_its_score_sheet(tab):
    tab.run(CAMPAIGN)
    tab.board.locator("input[name=bombers]").fill("5")
    tab.page.wait_for_selector("[data-action='buy 10 5']")
    for control in ("buy 10 5", "send 10 5", "name KQ"):
        assert_fits(tab)
        assert_accessible(tab)
        tab.use(f"[data-action='{control}']")
    while not tab.board.locator("[data-action='@auto:battle']").count():
        tab.use("[data-action]")
    tab.use("[data-action='@auto:battle']")
    while not tab.board.locator(".squadron-sheet table").count():
        tab.use("[data-action]")
    assert re.search(r"10 \+ 5\s+\d+\s+KQ", tab.board.locator(".squadron-sheet").first.inner_text())
    assert_accessible(tab)


def test_planning_fits_a_phone(new_tab):
    tab = new_tab(viewport=PHONE, has_touch=True)
    tab.run(CAMPAIGN)
    for control in ("buy", "send", "name"):
        assert_fits(tab, tall=True)
        tab.use(f"[data-action^={control}]", "tap")
    assert_fits(tab, tall=True)
    widget = tab.board.locator("xpath=..").element_handle()
    before = widget.get_attribute("data-frame")
    tab.python(FLY_THE_WAVE)
    tab.settle(widget, before)
    sheets = tab.board.locator(".squadron-sheet")
    assert sheets.evaluate_all("all => all.map(s => s.scrollWidth - s.clientWidth)") == [0, 0]


def test_the_other_sides_cards_never_reach_the_page(tab):
    tab.run("board = df.Squadron(seed=4, planes=1, pace='instant'); board")
    widget, pages = tab.board.locator("xpath=..").element_handle(), []
    for hand in ("HH", "CS"):
        before = widget.get_attribute("data-frame")
        tab.python(
            "game = df.new_game('squadron', seed=4, planes=1); "
            f"game.play(1, 'cards 1 {hand}'); board.game = game"
        )
        tab.settle(widget, before)
        pages.append(tab.board.locator(".df-body").inner_html())
    assert pages[0] == pages[1]
    assert "Blue gives each plane its cards" in tab.open_log().inner_text()
