"""The Hint tool."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb.framework.coach import Coach
from dogfight_nb.framework.registry import BUILT_IN, spec_named, spec_of
from tests.bots.matches import positions
from tests.playing import Page, everything, played

VARIANTS = [
    pytest.param(name, options, id=f"{name}-{preset}")
    for name in BUILT_IN
    for preset, options in {"Standard": {}, **spec_named(name).rules.presets}.items()
]


def lit(page):
    """The actions of the controls that the hint lights on the board."""
    return set(page.having("data-hint")) & set(page.actions[:-1])  # The last is "Do it".


def shown(page):
    return 'class="df-hint"' in page.html


def advice(board, seat=0):
    return spec_of(board.game.rules).coach.advise(board.game.seat(seat))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_hint_is_a_legal_move_and_one_sentence_that_owe_nothing_to_secrets(name, options):
    coach = spec_named(name).coach
    assert type(coach) is not Coach
    for game in positions(name, options, seeds=1, each=5):
        seat, before = game.to_act[0], everything(game)
        hint = coach.advise(game.seat(seat))
        assert hint.action in game.legal_actions(seat)
        assert re.fullmatch(r"[A-Z](?:[^.]|\.\d)+\.", hint.why)
        assert coach.advise(game.seat(seat).imagine(seed=4).seat(seat)) == hint
        assert everything(game) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [*((name, {}) for name in BUILT_IN), ("squadron", {"mode": "campaign", "budget": 7})],
)
def test_the_hinted_move_is_lit_on_the_board(name, options):
    board = df.Board(name, seed=2, pace="instant", **options)
    page = Page(board)
    for _ in range(14):
        if shown(page):
            page.ui("hint")
        page.ui("hint")
        hint = advice(board)
        assert hint.why in page.text
        assert lit(page) == {hint.control or hint.action}
        page.act(*lit(page))
        if board.over:
            break


def test_a_game_without_a_coach_of_its_own_is_given_hints_by_playing_on():
    me = played("circuit", 1, moves=4).seat(0)
    hint = Coach().advise(me)
    assert hint.action in me.legal_actions and "games played on from here" in hint.why


def test_the_numbers_in_an_aces_hint_are_the_boards():
    game = played("aces", 1, moves=12)
    coach, seat = spec_of(game.rules).coach, game.to_act[0]
    hint = coach.advise(game.seat(seat))
    start, end, facing = re.match(r"Fly from (\w+) to (\w+) and face (\w+)", hint.why).groups()
    assert (hint.action, *hint.then) == (f"move {start}", f"to {end}", f"face {facing}")
    target, chance = re.search(r"(\w+) falls with chance (\d+/\d+)", hint.why).groups()
    distance = max(abs(ord(target[0]) - ord(end[0])), abs(int(target[1:]) - int(end[1:])))
    assert chance == str(df.experiment("aces.shot", distance=distance).exact()["shot down"])


def test_a_hint_lasts_for_one_turn_and_can_be_put_away():
    board = df.Aces(seed=4, pace="instant")
    page = Page(board)
    page.act("@auto:place")
    page.ui("hint")
    assert advice(board).why in board._frame["say"]
    page.ui("hint")
    assert not shown(page)
    page.ui("hint")
    hint = advice(board)
    assert len(hint.then) == 2
    for action in (hint.action, *hint.then):
        assert lit(page) == {action}
        assert hint.why in page.text
        page.act(action)
    assert not shown(page)
    assert not lit(page)


def test_a_hint_follows_a_player_who_goes_another_way():
    board = df.Aces(seed=4, pace="instant")
    page = Page(board)
    page.act("@auto:place")
    page.ui("hint")
    page.act(next(each for each in board.game.legal_actions(0) if each not in lit(page)))
    assert lit(page) == {advice(board).action}


def test_a_hint_never_shows_through_the_curtain():
    board = df.Circuit(seed=1, opponent="human", pace="normal")
    page = Page(board)
    page.ui("hint")
    assert "on your turn" in page.notice
    assert not shown(page)
    page.act("@look")
    page.ui("hint")
    hint = advice(board)
    assert hint.why in page.text
    page.frames.clear()
    page.act(hint.action)
    page.act("@look")
    page.act(board.game.legal_actions(1)[0])
    page.act("@look")
    assert not any("df-hint" in f["html"] or "Hint." in f["say"] for f in page.frames)
    assert len(page.frames) > 4


def test_nobody_is_offered_a_hint_in_a_challenge_or_while_watching():
    assert "hint" in Page(df.Circuit(seed=1)).having("data-ui")
    assert "hint" not in Page(df.Circuit(seed=1, player="rookie")).having("data-ui")
    lesson = spec_named("aces").challenges[0]
    assert "hint" not in Page(df.Challenge(lesson.name)).having("data-ui")
