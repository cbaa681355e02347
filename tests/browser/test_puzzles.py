"""A day's puzzles in real JupyterLab."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import PHONE

pytestmark = pytest.mark.browser


def test_a_day_of_puzzles_on_a_phone(new_tab):
    tab = new_tab(viewport=PHONE)
    board = tab.run("df.play()", dark=True)
    tab.use("[data-ui=puzzles]")
    for _ in range(5):
        assert board.bounding_box()["height"] <= PHONE["height"]
        tab.use("[data-ui='answer:0']")
        assert board.locator(".df-best").count() == 1
        assert_fits(tab, tall=True)
        tab.use("[data-ui=next]")
    assert "Dogfight puzzles" in board.locator(".df-share").inner_text()
    assert_accessible(tab)
