"""The board of WW2 Dogfight in real JupyterLab."""

import pytest

pytestmark = pytest.mark.browser

LONG_BATTLE = """
from dogfight_nb.kit.registry import rules_named
from dogfight_nb.games.ww2.teaching.challenges import position
start = position("KH 10H 10D, QH AH 9D", "KS AS 9S", "JH 2H 3H")
board = df.WW2(game=df.Game.at_position(rules_named("ww2"), start, 1), opponent="human")
board"""


def test_swap_then_play_on_then_click_the_plane_in_the_sights(tab):
    board = tab.run(LONG_BATTLE)
    tab.use('[data-ui^="board:swap"]')
    assert "Pilot 3♥, crew 2♥" in board.inner_text()
    tab.use('[data-action="@auto:play_on"]')
    assert int(tab.python("print(board.moves)")) > 1
    kill = board.locator("button", has_text="Shoot it down!").first.get_attribute("data-action")
    tab.use(f'g[data-action="{kill}"]')
    assert "is shot down" in board.locator(".df-log").inner_text()
