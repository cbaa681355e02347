"""The board of WW2 Dogfight in real JupyterLab."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits

pytestmark = pytest.mark.browser

LONG_BATTLE = """
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.ww2.teaching.positions import position
start = position("KH 10H 10D, QH AH 9D", "KS AS 9S", "JH 2H 3H")
board = df.WW2(game=df.Game.at_position(rules_named("ww2"), start, 1), opponent="human")
board"""


def test_play_on_then_aim_swap_and_fire(tab):
    board = tab.run(LONG_BATTLE)
    tab.use('[data-action="@auto:play_on"]')
    assert int(tab.python("print(board.moves)")) > 1
    tab.use('[aria-label$="which you can beat"]')
    aimed = board.locator('[data-action^="attack"]').get_attribute("data-action")
    tab.use('button[data-ui^="board:consider"]')
    assert not board.locator(f'[data-action="{aimed}"]').count()
    tab.use('button[data-ui^="board:consider"]')
    assert_fits(tab)
    assert_accessible(tab)
    tab.use(f'[data-action="{aimed}"]')
    assert "is shot down" in tab.python("print(*(event.text for event in board.game.log()))")
