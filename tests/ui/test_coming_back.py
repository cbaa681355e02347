"""From the menu to a first choice, from a win to the next opponent, and back again tomorrow."""

import json
import re
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.ui.game.layout import FORCED
from tests.playing import Browser, Page, Visit

ROOT = Path(__file__).parents[2]


def top(page):
    return page.widget._session.top


def labels(page):
    return " | ".join(page.having("aria-label"))


@pytest.mark.parametrize("name", BUILT_IN)
def test_play_leads_straight_to_a_real_choice(name):
    board = spec_named(name).board
    assert board.cover() and board.minutes
    page = Visit(df.play(), Browser())
    assert f"{board.minutes} min" in page.text
    for _ in range(3):
        page.ui(f"play:{name}")
        assert len(top(page).game.legal_actions(0)) > 1 and page.actions
        assert board.forced_action(top(page).game.seat(0)) is None
        page.ui("back")


def win(browser, takes_back=False):
    """Play short games against the rookie until one is won."""
    for seed in range(40):
        page = Visit(df.Circuit(seed=seed, damage_limit=1, pace="instant"), browser)
        if takes_back:
            page.act(page.actions[0])
            page.ui("undo")
        page.finish(seed)
        if page.widget.winner == 0:
            return page
        assert "next_opponent" not in page.having("data-ui")
        assert not browser.progress
    raise AssertionError("The rookie never lost")


def test_a_win_tells_its_story_offers_the_next_opponent_and_shows_on_the_menu():
    browser = Browser()
    assert "Start here" in Visit(df.play(), browser).text
    page = win(browser)
    story = top(page).board.story(top(page).scene())
    assert story and story in page.text
    page.ui("next_opponent")
    assert (page.widget.opponent, page.widget.over) == ("veteran", False)

    tomorrow = Visit(df.play(), browser)
    assert tomorrow.text.count(", beaten") == 1 and "Start here" not in tomorrow.text
    tomorrow.ui("play:circuit")
    assert top(tomorrow).match.players[1] == "veteran"


def test_a_win_with_a_move_taken_back_earns_no_star():
    win(browser := Browser(), takes_back=True)
    assert not browser.progress


def test_learn_keeps_its_place_and_what_was_solved_but_not_what_was_shown():
    page = Visit(df.play(), browser := Browser())
    page.ui("learn:circuit")
    page.ui("next:circuit.fire")
    page.ui("solve")
    assert "Learn Dogfight Circuit: 0 of" in labels(Visit(df.play(), browser))
    page.ui("retry")
    page.act("5H")
    tomorrow = Visit(df.play(), browser)
    assert "Learn Dogfight Circuit: 1 of" in labels(tomorrow)
    reloaded = Page(df.play())
    reloaded.send(ui="hello", reopen=page.frames[-1]["reopen"], progress=browser.progress)
    assert top(reloaded).challenge.name == "circuit.fire" and "Solved" in reloaded.text


def choices_met(makes_every_move):
    """Play a game with small hands, and count the legal moves at each stop."""
    page = Visit(df.Circuit(seed=3, hand=2), Browser())
    if makes_every_move:
        page.ui("every_move")
    game, counts = page.widget.game, []
    while not game.outcome:
        counts.append(len(game.legal_actions(0)))
        page.act(top(page).board.forced_action(game.seat(0)) or game.legal_actions(0)[0])
    shown = [frame for frame in page.frames if FORCED in frame["html"]]
    return counts, shown, game.moves


def test_forced_moves_play_themselves_in_view_unless_the_player_asks_to_make_them():
    counts, shown, moves = choices_met(makes_every_move=False)
    assert min(counts[1:]) > 1  # Code that makes a board leaves its first move unmade.
    assert shown and all(frame["hold"] >= 300 for frame in shown)
    counts, shown, same_moves = choices_met(makes_every_move=True)
    assert min(counts) == 1 and not shown
    assert moves == same_moves


def test_sound_is_off_until_asked_for_and_settings_reach_the_next_board():
    page = Visit(df.Circuit(seed=1), browser := Browser())
    assert not page.having("data-sound-on")
    for command in ("sound", "odds", "pace"):
        page.ui(command)
    later = Visit(df.Aces(), browser)
    assert later.having("data-sound-on")
    assert (later.widget.show_odds, later.widget.pace) == (False, "fast")
    assert Visit(df.Aces(show_odds=True), browser).widget.show_odds


def test_progress_in_the_first_format_is_still_read():
    stored = json.loads((ROOT / "tests/samples/progress-v1.json").read_text())
    browser = Browser()
    browser.progress = {key.partition(":")[2]: text for key, text in stored.items()}
    page = Visit(df.play(), browser)
    assert "Play the veteran at Dogfight Circuit" in labels(page)
    assert "Learn Dogfight Circuit: 1 of" in labels(page)
    page.ui("play:circuit")
    assert (top(page).pace, top(page).show_odds) == ("fast", False)
    page.ui("setup")
    assert page.typed(*page.having("data-form")) == {"hand": "4"}


def test_the_manuals_button_works():
    manual = (ROOT / "docs/internals/screens.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)\n(Surface.*?)\n```", manual, re.DOTALL)
    exec(example[1], names := {})
    page = Page(eval(example[2], names))
    assert "count" in page.having("data-ui")
    page.ui("count")
    assert re.search(r"So far .* \d+ events", page.text)
