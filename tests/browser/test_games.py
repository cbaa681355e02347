"""Every game, played to its end in real JupyterLab."""

import pytest

from dogfight_nb.kit.registry import BUILT_IN, rules_named
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import ACTIONS, PHONE

pytestmark = pytest.mark.browser
every_game = pytest.mark.parametrize("name", BUILT_IN)


def quick(name, pace="instant"):
    """A cell that shows the game with its first preset, which is its shortest."""
    preset = dict(next(iter(rules_named(name).presets.values())))
    widget = "WW2" if name == "ww2" else name.title()
    return f"board = df.{widget}(seed=3, pace={pace!r}, **{preset}); board"


@every_game
def test_by_mouse_on_a_laptop(tab, name):
    tab.run(quick(name, "normal"), subshells=True)
    for _ in range(2):
        assert_fits(tab)
        assert_accessible(tab)
        tab.use(ACTIONS)
    tab.finish("click")
    tab.await_traits("board")
    assert tab.python("print(board.over)") == "True"
    assert tab.python("print(board.game.outcome.reason)") in tab.page.inner_text(
        ".df-widget ~ [aria-live]"
    )


@every_game
def test_by_keyboard_in_the_dark(tab, name):
    tab.run(quick(name), dark=True)
    assert_accessible(tab)
    tab.finish("key")
    assert_accessible(tab)
    assert tab.python("print(board.over)") == "True"


@every_game
def test_by_touch_on_a_phone(new_tab, name):
    tab = new_tab(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    tab.run(quick(name))
    for _ in range(2):
        assert_fits(tab, tall=True)
        tab.use(ACTIONS, "tap")
    tab.finish("tap")
    assert tab.python("print(board.over)") == "True"
