"""Hints and "Luck or skill?" in real JupyterLab."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import LAPTOP, PHONE

pytestmark = pytest.mark.browser

FINISH = """
while not board.over:
    board.game.play(0, df.bot("random", seed=1)(board.game.seat(0)))
"""


@pytest.mark.parametrize(
    ("viewport", "dark"), [(LAPTOP, False), (PHONE, True)], ids=["laptop", "dark-phone"]
)
def test_hint_review_and_retry(new_tab, viewport, dark):
    tab = new_tab(viewport=viewport)
    board = tab.run("board = df.Circuit(seed=4, pace='instant'); board", dark=dark)

    def assert_looks_right():
        assert_fits(tab, tall=viewport is PHONE)
        assert_accessible(tab)

    tab.use("[data-ui=hint]")
    lit = board.locator("[data-hinted]")
    assert lit.evaluate("card => getComputedStyle(card).boxShadow") != "none"
    assert "hits with chance 7/24" in board.locator(".df-hint").inner_text()
    assert_looks_right()
    card = lit.get_attribute("data-action")
    tab.use(".df-hint [data-action]")
    assert tab.python("print(board.game.view()['last'][0])") == card

    tab.python(FINISH)
    tab.use("[data-ui=coach]")
    board.locator(".df-review").wait_for()  # The browser keeps asking until the work is done.
    assert board.locator(".df-moment").count() == 3
    assert_looks_right()
    tab.use("[data-ui=sums]")
    assert_looks_right()
    tab.use(".df-picks span")
    assert board.locator(".df-pager h3").inner_text() == "Round 1"
    tab.use("[aria-label=Later]", "key")
    assert board.locator(".df-pager h3").inner_text().startswith("Round 2")

    while not board.locator("[data-ui^='retry:']").count():
        tab.use("[aria-label=Later]", "key")
    tab.use("[data-ui^='retry:']")
    tab.use("[data-ui=hint]")
    tab.use("[data-hinted]")
    assert "The best move" in board.locator(".df-retry").inner_text()
    assert_looks_right()
    tab.use("[data-ui=back]")
    tab.use("[data-ui=back]")
    assert board.get_attribute("data-over") == "true"
