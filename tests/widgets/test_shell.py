import json
import re
import sys
import threading
import zlib
from base64 import b64decode

import ipywidgets
import pytest
import traitlets

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.ui.session import FAULT
from tests.playing import Page, everything, played


def opened(widget):
    return widget, Page(widget)


def shows_card(page, notation):
    sent = json.dumps([page.frames, page.widget.get_state()["_frame"]], ensure_ascii=False)
    card = CARDS[notation]
    return bool(re.search(rf"\b{card}\b|{card.symbol}|\b{card.name}", sent))


def test_a_move_from_code_redraws_and_the_computer_replies():
    board, page = opened(df.Circuit(seed=1))
    board.game.play(0, board.game.legal_actions(0)[0])
    assert "Richthofen shows" in page.log
    assert board.game.to_act == (0,)


def test_each_roll_and_card_gets_a_frame_unless_the_pace_is_instant():
    board, page = opened(df.Circuit(seed=1))
    page.act(page.actions[0])
    held = [frame["say"] for frame in page.frames if frame["hold"]]
    assert len(held) >= 3
    assert "Richthofen shows" in held[0]
    assert all("data-action" not in frame["html"] for frame in page.frames if frame["hold"])
    board.pace = "instant"
    page.frames.clear()
    page.act(page.actions[0])
    assert [frame["hold"] for frame in page.frames] == [0]


@pytest.mark.parametrize("name", ["Circuit", "WW2"])
def test_passing_frames_travel_as_changes_and_arrive_whole(name):
    board, page = opened(getattr(df, name)(seed=1))
    drawn, sent = [], []
    draw, send = board.send_frame, board.send
    board.send_frame = lambda frame: (drawn.append(frame), draw(frame))
    board.send = lambda message, buffers=(): (sent.append(message), send(message, buffers))
    for _ in range(3):
        page.act(page.actions[0])
    assert page.frames == drawn
    passing = [frame for frame in drawn if frame["hold"]]
    sent = [message for message in sent if "passing" in message]
    assert len(sent) == len(passing) > 3
    assert len(json.dumps(sent)) < len(json.dumps(passing)) / 3


def test_every_message_gets_a_receipt_even_if_it_is_dropped_or_refused():
    board, page = opened(df.Circuit(seed=1))
    move = {"action": page.actions[0], "turn": board._session.turn}
    for number, message in enumerate([move, move, {"ui": "nonsense"}], 1):
        page.send(**message, view="left", number=number)
    assert board.game.view(0)["round"] == 2 and "no command" in page.notice
    assert [receipt["handled"] for receipt in page.receipts[-3:]] == [1, 2, 3]

    board.observe(lambda change: 1 / 0, "moves")
    page.send(action=page.actions[0], view="left", number=4)
    assert page.receipts[-1] == {"handled": 4, "last_frame": board._frame["number"], "view": "left"}


def test_a_flood_of_moves_from_code_sends_few_frames_and_then_the_last():
    board, page = opened(df.Circuit(seed=1, damage_limit=20))
    while not board.game.outcome:
        board.game.play(0, board.game.legal_actions(0)[0])
    assert len(page.frames) < len([e for e in board.game.log() if e.kind == "flew"])
    assert page.having("data-over") == ["true"]


def test_traits_can_be_observed_and_linked():
    board, page = opened(df.Circuit(seed=1, damage_limit=1))
    box, winners = ipywidgets.Checkbox(True), []
    traitlets.link((box, "value"), (board, "show_odds"))
    board.observe(lambda change: winners.append(board.winner), "over")
    assert "Be hit" in page.text
    box.value = False
    assert "Be hit" not in page.text
    page.ui("odds")
    assert box.value
    page.finish()
    assert winners == [board.game.outcome.winner]
    assert board.moves % 2 == 0 < board.moves


def test_the_game_seat_and_opponent_can_be_assigned():
    board, page = opened(df.Circuit(seed=1, opponent="human"))
    board.game = game = played("circuit", 5, moves=6)
    board.opponent, board.seat = "veteran", 1
    assert board.game is game
    assert sorted(page.actions) == sorted(game.legal_actions(1))
    for name, bad in [("game", df.new_game("aces")), ("opponent", "me"), ("pace", 2), ("seat", 3)]:
        with pytest.raises(df.BadOption):
            setattr(board, name, bad)
    assert (board.game, board.opponent, board.seat) == (game, "veteran", 1)


def test_a_refused_click_says_why_and_the_game_goes_on():
    board, page = opened(df.Aces(seed=1))
    before = everything(board.game)
    page.act("place c5")
    assert "deploys on row 1" in page.text
    page.act("<img src=x onerror=alert(1)>")
    assert "<img" not in page.html
    assert everything(board.game) == before
    page.act("place c1")
    assert not page.notice


def test_a_second_click_on_the_same_position_is_dropped():
    board, page = opened(df.Circuit(seed=1))
    turn, (first, second, *_) = board._session.turn, page.actions
    page.send(action=first, turn=turn)
    page.send(action=second, turn=turn)
    assert board.game.view(0)["round"] == 2


def test_a_fault_is_shown_and_the_game_is_kept(monkeypatch):
    board, page = opened(df.Circuit(seed=1))
    before = everything(board.game)
    monkeypatch.setattr("dogfight_nb.games.circuit.rules.rules.end_round", lambda *_: 1 / 0)
    board._handle_custom_msg({"action": page.actions[0], "turn": board._session.turn}, [])
    assert FAULT in page.text
    assert everything(board.game) == before


@pytest.mark.parametrize("broken", [lambda me: "nonsense", lambda me: 1 / 0, lambda me: sys.exit()])
def test_a_users_bot_that_fails_is_named_on_the_board(broken):
    board, page = opened(df.Aces(seed=1, opponent=broken))
    board.game.play(0, "place a1 face N")
    assert "The bot for Blue failed" in page.text


def test_the_computers_hand_is_never_sent(odds_off):
    board, page = opened(df.Circuit(seed=2))
    for _ in range(5):
        page.act(page.actions[0])
    assert shows_card(page, board.game.view(0)["hand"][0])
    assert not any(shows_card(page, card) for card in board.game.view(1)["hand"])


def test_friends_take_turns_behind_the_curtain(odds_off):
    board, page = opened(df.Circuit(seed=2, opponent="human"))
    hands = [board.game.view(seat)["hand"] for seat in (0, 1)]
    for seat in (0, 1):
        assert page.actions == ["@look"]
        assert not any(shows_card(page, card) for card in hands[0] + hands[1])
        page.act("@look")
        assert sorted(page.actions) == sorted(hands[seat])
        assert not any(shows_card(page, card) for card in hands[1 - seat])
        page.frames.clear()
        page.act(hands[seat][0])
    assert page.actions == ["@look"]
    assert not any(shows_card(page, card) for card in hands[0][1:] + hands[1][1:])


def test_undo_against_the_computer_marks_the_game():
    board, page = opened(df.Circuit(seed=1))
    before = everything(board.game)
    page.act(page.actions[0])
    page.ui("undo")
    assert everything(board.game) == before
    assert "Moves taken back" in page.log


def test_undo_between_friends_needs_both():
    board, page = opened(df.Circuit(seed=1, opponent="human"))
    for _ in range(4):
        page.act(page.actions[0])
    page.ui("undo")
    page.ui("agree:0")
    page.ui("agree:0")
    assert board.moves == 2
    page.ui("agree:1")
    assert board.moves == 0  # Both cards were shown, so both go back.
    assert page.actions == ["@look"]


def test_picking_another_plane_is_no_takeback():
    board, page = opened(df.Aces(seed=4))
    page.act("@auto:place")
    first, second, *_ = (each for each in page.actions if each.startswith("move"))
    page.act(first)
    page.ui(f"instead:{second}")
    assert board.game.view()["active"] == second.split()[1]
    assert "Moves taken back" not in page.log


def test_stepping_back_shows_the_past_and_changes_nothing():
    board, page = opened(df.Circuit(game=played("circuit", 1, moves=8)))
    before = everything(board.game)
    page.ui("review:first")
    assert "Looking back at move 0" in page.text
    assert page.actions == []
    page.ui("review:forward")
    assert "Looking back at move 1" in page.text
    page.ui("review:last")
    assert page.actions
    assert everything(board.game) == before


def test_a_log_line_opens_its_rule():
    _, page = opened(df.Circuit(seed=1))
    page.ui("log")
    assert "rule:C2" in page.having("data-ui")
    page.ui("rule:C2")
    assert re.search(r'df-current"[^>]*><h3><b>C2</b>.*?Ruling', page.html)
    assert page.actions == []


def test_new_game_checks_its_options_and_rematch_keeps_them():
    board, page = opened(df.Aces(seed=1))
    old = board.game
    page.ui("setup")
    page.ui("new", width="99")
    assert "from 3 to 20" in page.notice
    assert board.game is old
    page.ui("new", width="4", diagonals="False", **{"@seat1": "veteran"})
    first = board.game
    page.ui("rematch")
    assert board.game is not first
    assert board.game.options == old.options | {"width": 4, "diagonals": False}
    assert board.opponent == "veteran"


def test_download_and_upload():
    board, page = opened(df.Circuit(seed=1))
    page.act(page.actions[0])
    page.ui("download")
    (order, content), (other, other_page) = page.orders[0], opened(df.Circuit(seed=2))
    assert order["download"] == "circuit.dogfight.json"
    assert zlib.decompress(b64decode(board._keep["data"])) == content
    kept = other.game
    for bad, cause in [
        (content[:99], "cut short"),
        (df.new_game("aces").to_bytes(), "game of ACES"),
    ]:
        other_page.ui("open", bad)
        assert cause in other_page.notice
        assert other.game is kept
    other_page.ui("open", content)
    assert everything(other.game) == everything(board.game)


def test_two_bots_play_a_move_for_each_tick_until_paused():
    board, page = opened(df.Circuit(seed=1, player="rookie", opponent="veteran"))
    assert (board.moves, board._frame["tick"]) == (0, True)
    page.ui("tick")
    page.ui("pause")
    assert (board.moves, board._frame["tick"]) == (1, False)
    page.finish()


def test_real_dice_are_asked_for_on_the_board():
    board, page = opened(df.Aces(chance="table", planes=1))
    page.act("@auto:place")
    assert page.actions == [f"@supply:{face}" for face in range(1, 7)]
    page.act("@supply:1")
    page.ui("retract")
    for face in (6, 2, 3, 4):
        page.act(f"@supply:{face}")
    assert (board.game.to_act, board.game.view()["roll"]) == ((0,), 7)


def test_clicks_on_one_thread_and_code_on_another_share_one_game():
    board, page = opened(df.Circuit(seed=1, damage_limit=20, pace="instant"))

    def click():
        while not board.game.outcome:
            page.send(action=next(iter(board.game.legal_actions(0)), "2H"))

    clicker = threading.Thread(target=click)
    clicker.start()
    while not board.game.outcome:
        with pytest.raises(df.DogfightError):
            board.game.play(0, "KH")
        board.game.log(0)
    clicker.join()
    assert everything(board.game.after(board.moves)) == everything(board.game)


def test_a_replaced_widget_is_let_go_and_wakes_when_wanted():
    board = df.Aces(seed=1)
    board.replaced()
    assert board.comm is None
    board.game.play(0, "place a1 face N")
    assert board.model_id in ipywidgets.VBox([board]).get_state()["children"][0]
    assert "places a plane on a1" in Page(board).log


def test_a_challenge_explains_a_wrong_move_and_can_be_retried():
    challenge, page = opened(df.Challenge("circuit.fire"))
    page.act("5S")
    assert "A black card never fires" in page.text
    assert (challenge.solved, page.actions) == (False, [])
    page.ui("retry")
    page.act("5H")
    assert challenge.solved
    assert "not in Richthofen's hand" in challenge.attempt("8S").why


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_menu_leads_to_a_first_move_and_through_the_challenges(name):
    menu, page = opened(df.play())
    page.ui(f"play:{name}")
    assert page.having("data-game") == [name]
    page.act(page.actions[0])
    page.ui("back")
    assert "Resume" in page.text
    page.ui(f"learn:{name}")
    while "contents" in page.having("data-ui") and len(page.frames) < 2000:
        page.ui("solve")
        page.ui("next")
    assert "setup" in page.having("data-ui")
    menu.close()
