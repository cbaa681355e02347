"""Who sits where, and that no path shows one person the other's secret."""

import json
import random
import re
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, game_from_bytes
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.ui.game.match import HUMAN, REMOTE
from dogfight_nb.ui.game.parts.undo import undo_point
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.widgets.surface import Surface
from tests.playing import Page, Visit, played

SAMPLES = Path(__file__).parents[1] / "samples"
pytestmark = pytest.mark.usefixtures("odds_off")


def cards_shown(page, hand):
    sent = json.dumps([page.frames, page.html], ensure_ascii=False)
    cards = map(CARDS.get, hand)
    return [c for c in cards if re.search(rf"[\"' :]{c}\\?[\"']|{c.symbol}|\b{c.name}", sent)]


def hands(game):
    return [game.view(seat)["hand"] for seat in (0, 1)]


def friends(**options):
    board = df.Circuit(seed=2, opponent="human", **options)
    return board, Visit(board, {})


def from_file(content):
    page = Page(df.Circuit(seed=9))
    page.ui("open", content)
    return page


def from_menu(content):
    page = Page(df.play())
    page.ui("open", content)
    return page


def from_code(content):
    return Page(df.Circuit(game=game_from_bytes(content)))


def by_assignment(content):
    page = Page(df.Circuit(seed=9))
    page.widget.game = game_from_bytes(content)
    return page


every_way_in = pytest.mark.parametrize("opened", [from_file, from_menu, from_code, by_assignment])


@every_way_in
def test_a_game_of_two_people_opens_behind_the_curtain(opened):
    board, page = friends()
    page.act("@look")
    page.act(page.actions[0])
    page = opened(board.game.to_bytes())
    assert "Hand the screen to Coppens" in page.text
    assert not any(cards_shown(page, hand) for hand in hands(board.game))


@every_way_in
def test_a_save_that_cannot_say_asks_before_anything_is_drawn_or_played(opened):
    saved = json.loads(played("circuit", 2, moves=4).to_bytes())
    del saved["players"]
    page = opened(json.dumps(saved).encode())
    game = page.widget._session.top.game
    assert "Who is playing" in page.text and not page.actions
    page.act(game.legal_actions(0)[0])
    page.act("@step")
    assert len(game.moves) == 4
    assert "Who is playing" in opened(game.to_bytes()).text  # Saved again, it still cannot say.
    page.ui("seats", **{"@seat0": "rookie", "@seat1": "human"})
    assert sorted(page.actions) == sorted(game.legal_actions(1))
    assert not cards_shown(page, hands(game)[0])


def test_a_save_brings_back_the_seat_and_the_opponent_unless_code_names_others():
    saved = df.Aces(seed=1, seat=1, opponent="veteran").game.to_bytes()
    board = df.Aces(game=game_from_bytes(saved))
    assert (board.seat, board.player, board.opponent) == (1, "human", "veteran")
    assert df.Aces(game=game_from_bytes(saved), opponent="human").opponent == "human"


def test_a_users_own_bot_is_asked_about_where_it_is_not_at_hand():
    board = df.Circuit(seed=1, opponent=lambda me: me.legal_actions[0])
    saved, own = board.game.to_bytes(), board.opponent
    assert "Who is playing" in from_menu(saved).text
    Page(board).ui("open", saved)
    assert board.opponent is own


def test_back_and_resume_and_a_stored_notebook_show_no_hand():
    page = Visit(df.play(), {})
    page.ui("open", (SAMPLES / "circuit-two-people-v1.dogfight.json").read_bytes())
    page.act("@look")
    screen = page.widget._session.top
    assert screen.snapshot() == screen.board.snapshot(screen.game, None)
    page.ui("handout")
    page.ui("back")
    assert page.actions == ["@look"]
    page.act("@look")
    page.ui("back")
    page.ui(next(each for each in page.having("data-ui") if each.startswith("resume")))
    assert page.actions == ["@look"]


@pytest.mark.parametrize("name", ["circuit", "squadron", "korea"])
def test_undo_never_leaves_one_secret_choice_standing_after_both_were_shown(name):
    page, luck = Page(df.Board(name, seed=3, opponent="human", pace="instant")), random.Random(3)
    game, rounds, began = page.widget.game, 0, None
    while rounds < 2:
        seat = luck.choice(game.to_act)
        action = luck.choice(game.legal_actions(seat))
        is_secret, before = game.rules.is_secret(action), game.to_act
        if not is_secret:
            began = None
        elif began is None and len(before) == 2:
            began = len(game.moves)
        game.play(seat, action)
        if began is not None and before == (seat,) != game.to_act:
            assert undo_point(page.widget._session.top) <= began
            rounds, began = rounds + 1, None


def test_each_person_enters_their_own_real_cards_behind_the_curtain():
    board, page = friends(chance="table", hand=2)
    while page.actions != ["@look"]:
        page.act(page.actions[0])
    for seat, name in enumerate(board.game.sides):
        assert f"Hand the screen to {name}" in page.text
        page.act(f"@supply:{board.game.pending.outcomes[0]}")
        assert hands(board.game)[seat] == []
        page.act("@look")
        for _ in range(2):
            assert not cards_shown(page, hands(board.game)[1 - seat])
            page.act(page.actions[0])
        page.frames.clear()
    assert "fair" not in page.having("data-ui")


# One game on several screens


def screens(game):
    seatings = (HUMAN, REMOTE), (REMOTE, HUMAN), (REMOTE, REMOTE)
    return [Page(Surface(GameScreen(game, players))) for players in seatings]


def test_two_secret_choices_made_at_once_both_count_and_everyone_sees_them_flown():
    game = df.new_game("circuit", seed=2)
    *players, watcher = pages = screens(game)
    clicks = [{"action": page.actions[0], "turn": page.widget._session.turn} for page in players]
    for page, click in [*zip(players, clicks, strict=True)] * 2:
        page.send(**click)
    assert len(game.moves) == 2
    shown = [len([frame for frame in page.frames if frame["hold"]]) for page in pages]
    assert shown[0] == shown[1] == shown[2] > 2
    for seat, hand in enumerate(hands(game)):
        assert cards_shown(players[seat], hand)
        assert not cards_shown(players[1 - seat], hand) + cards_shown(watcher, hand)
    assert not any(page.widget._keep.get("data") for page in pages)


@pytest.mark.parametrize("command", ["undo", "new", "download", "retract", "handout", "coach"])
def test_a_shared_game_refuses_what_needs_the_other_player(command):
    page = screens(played("circuit", 2, moves=4))[0]
    page.ui(command)
    assert "There is no command" in page.notice and not page.orders


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_screen_moves_only_for_its_own_seat(name):
    game, luck = df.new_game(name, seed=1), random.Random(1)
    *players, watcher = screens(game)
    for page in (*players, watcher):
        page.widget._session.top.pace = "instant"
    for _ in range(12):
        seat = luck.choice(game.to_act)
        before = len(game.moves)
        watcher.act(game.legal_actions(seat)[0])
        assert len(game.moves) == before and not watcher.actions
        players[seat].act(luck.choice(players[seat].actions))
        assert game.moves[before][0] == seat
