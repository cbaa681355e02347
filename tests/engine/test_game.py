"""The operations with which screens, rooms and bots get at a game."""

import json
import random
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.common.time_limit import time_limit
from dogfight_nb.kit.files import game_from_bytes
from tests.kit.toys import GoFish
from tests.playing import everything, played, step

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("name", "options"), [("circuit", {}), ("squadron", {}), ("squadron", {"mode": "campaign"})]
)
def test_an_imagined_game_can_leave_the_others_choice_still_to_be_made(name, options):
    game, rng, reopened = df.new_game(name, seed=3, **options), random.Random(1), 0
    while game.to_act and len(game.moves) < 60:
        untouched = game.copy()
        if len(game.to_act) == 2:
            while game.to_act == (0, 1):
                game.play(1, rng.choice(game.legal_actions(1)))
            imagined = game.seat(0).imagine(seed=1, sealed=False)
            assert game.seat(0).imagine(seed=1).to_act == (0,)
            assert imagined.view(0) == untouched.view(0)
            imagined.play(1, df.bot("random", 1)(imagined.seat(1)))
            reopened += 1
            while game.to_act == (0,) and game.rules.is_secret(game.legal_actions(0)[0]):
                game.play(0, rng.choice(game.legal_actions(0)))
        else:
            assert game.seat(0).imagine(seed=1, sealed=False).view(0) == game.view(0)
            step(game, rng)
    assert reopened > 2


@pytest.mark.parametrize("name", ["aces", "circuit", "squadron", "ww2", "korea"])
@pytest.mark.parametrize("move", ["gibberish", "KH", "shoot c3", "flip H", "swap KH", "bring 2"])
def test_the_reason_for_a_refusal_lists_no_moves(name, move):
    with pytest.raises((df.IllegalMove, df.MalformedMove)) as caught:
        df.new_game(name, seed=1).play(0, move)
    error = caught.value
    assert error.advice and str(error) == f"{error.reason} {error.advice}"
    assert not any(words in error.reason for words in ("You can play", "such as", "Write"))


def test_odds_are_worked_out_once_for_a_position_even_if_they_are_too_large(own_registry):
    trials = []

    class Counting(GoFish):
        def at_stake(self, before, after, seat, action):
            trials.append(action)
            if action == "bid 2" and trials.count(action) > 1:  # The first trial is only a sample.
                raise df.TooLarge("Too many.")
            return after.hands[seat][-1].red

    df.register(kit.GameSpec(rules=Counting()))
    game = df.new_game("counting", seed=1)

    def ask():
        with pytest.raises(df.TooLarge):
            game.odds(0, "bid 2")

    first = game.odds(0, "draw")
    ask()
    trials.clear()
    ask()
    assert game.odds(0, "draw") is first and not trials
    game.play(0, "draw")
    game.play(1, "draw")
    assert game.odds(0, "draw") != first


def test_a_retry_is_remembered_by_its_save_and_forgotten_by_a_rematch():
    retry = played("circuit", 1).retry(4)
    opened = game_from_bytes(retry.to_bytes())
    assert opened.is_retry and opened.takebacks == 1 and len(opened.moves) == 4
    assert not opened.restarted().is_retry and not opened.restarted().takebacks
    assert df.load(SAMPLES / "circuit-retry-v2.dogfight.json").is_retry


def test_an_old_circuit_save_is_still_checked_against_its_secret_cards():
    saved = json.loads((SAMPLES / "circuit-v1.dogfight.json").read_bytes())
    saved["position"]["pilots"][0]["hand"].reverse()
    with pytest.raises(df.BadFile, match="do not lead to its position"):
        game_from_bytes(json.dumps(saved).encode())


def test_restore_tells_no_watcher_and_counts_no_takeback():
    game, heard = played("circuit", 1, moves=3), []
    earlier = game.copy()
    step(game, random.Random(1))
    game.watch(heard.append)
    game.restore(earlier)
    assert everything(game) == everything(earlier) and not heard and not game.takebacks


def test_other_dice_keep_the_past_and_a_redeal_keeps_neither_hand():
    game = played("circuit", 1, moves=2)
    assert game.with_dice(5).log(0) == game.log(0) and game.with_dice(5).seed == 5
    start = df.Game.at_position(game.rules, game.state, seed=1)
    again = start.restarted(2, redeal=True)
    assert again.view() == start.view()
    assert all({*again.view(seat)["hand"]} != {*start.view(seat)["hand"]} for seat in (0, 1))


def test_a_limited_game_plays_only_its_own_seats():
    game = df.new_game("circuit", seed=1)
    mine = game.limited_to([0])
    mine.play(0, game.legal_actions(0)[0])
    for forbidden in (mine.undo, lambda: mine.rewind(0), lambda: mine.play(1, "2H")):
        with pytest.raises(df.IllegalMove, match="your own side only"):
            forbidden()
    assert len(game.moves) == 1


@pytest.mark.parametrize("moves", [-1, 4, "2", None])
def test_going_back_to_a_move_that_was_never_made_is_refused(moves):
    game = played("circuit", 1, moves=3)
    for operation in (game.rewind, game.after, game.retry):
        with pytest.raises(df.BadOption, match="Give 0 to 3"):
            operation(moves)


def test_a_time_limit_stops_the_opening_of_a_file_but_never_an_undo():
    game = played("circuit", 1, moves=3)
    with time_limit(-1) as undoing:
        game.undo()
    with time_limit(-1) as opening:
        game_from_bytes(game.to_bytes())
    assert opening.ran_out and not undoing.ran_out
