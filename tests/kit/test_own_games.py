"""What a game gets for its rules alone, and how games are found."""

import json
import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.framework import registry
from tests.kit.toys import Climb, GoFish, Noughts, Tricks
from tests.playing import Page, everything, played, step

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _toys(own_registry):
    for rules in (Climb, Tricks, Noughts, GoFish):
        df.register(kit.GameSpec(rules=rules()))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["climb", "tricks", "noughts"])
@pytest.mark.parametrize("how", [{}, {"opponent": "human"}, {"chance": "table"}], ids=str)
def test_the_plain_board_plays_to_the_end(name, how):
    board = df.Board(name, seed=1, **how)
    Page(board).finish()
    assert board.over


def test_the_stake_gives_exact_odds_that_open_the_lab():
    board = df.Board("climb", seed=1)
    assert board.game.odds(0, "two")["stall"] == Fraction(11, 36)
    page = Page(board)
    assert "11/36" in page.text
    page.ui(next(each for each in page.having("data-ui") if each.startswith("lab")))
    assert "What comes of playing one?" in page.text


def test_odds_on_hidden_cards_come_from_what_the_seat_knows():
    game = df.new_game("tricks", seed=1)
    hand = game.legal_actions(0)
    lower = hand[0].value - 2 - sum(card.value < hand[0].value for card in hand)
    assert game.odds(0, hand[0]).probability("take it") == Fraction(lower, 7)
    assert game.view(0)["hands"][1] == ["?"] * 3


@pytest.mark.parametrize("action", ["draw", "top", "steal"])
def test_odds_deal_only_the_secrets_that_a_move_looks_at(action):
    for seed in range(3):
        game = df.new_game("gofish", seed=seed)
        aces = Fraction(4 - sum(card[0] == "A" for card in game.view(0)["hands"][0]), 45)
        assert dict(game.odds(0, action)) == {"ace": aces, "nothing": 1 - aces}
    assert game.odds(0, "bid 1") is None


def test_odds_with_too_many_ways_are_refused_and_the_board_offers_an_estimate():
    board = df.Board("gofish", seed=1)
    with pytest.raises(df.TooLarge):
        board.game.odds(0, "bid 2")
    page = Page(board)
    assert (page.notice, page.text.count("too many ways")) == ("", 1)
    assert "Go Fish" in page.text


def test_the_default_hint_and_opponents_see_a_win_and_a_threat():
    game = df.new_game("noughts")
    for seat, square in [(0, "a1"), (1, "b2"), (0, "a2")]:
        game.play(seat, square)
    assert df.bot("veteran", seed=1)(game.seat(1)) == "a3"
    game.play(1, "c1")
    page = Page(df.Board(game))
    page.ui("hint")
    assert "Try a3" in page.text


def test_the_docstring_is_the_rulebook_and_the_tile():
    page = Page(df.play())
    assert "Climb to 20 first." in page.text
    page.ui("play:climb")
    page.ui("rule")
    assert "A 1 stalls you." in page.text


def test_registering_again_replaces_a_game_and_leaves_old_ones_playing():
    old = df.new_game("climb", seed=1)

    class Again(Noughts):
        name = "climb"

    df.register(kit.GameSpec(rules=Again()))
    assert df.game_names()[:8] == (*registry.BUILT_IN, "climb", "tricks", "noughts")
    assert "a1" in df.new_game("climb").legal_actions(0)
    Page(df.Board(old)).finish()


def test_a_save_opens_only_where_its_game_is_known(tmp_path, monkeypatch):
    game, path = played("tricks", 1, moves=3), tmp_path / "game.json"
    game.save(path)
    opened = df.load(path)
    for each in (game, opened):
        step(each, random.Random(1))
    assert everything(opened) == everything(game)
    for name in ("tricks", "this"):
        monkeypatch.setattr(registry, "_registered", {})
        path.write_text(json.dumps(json.loads(path.read_text()) | {"game": name}))
        with pytest.raises(df.BadFile, match=f"no game '{name}' installed"):
            df.load(path)
    assert "this" not in sys.modules


def test_a_game_from_a_cell_is_simulated_in_other_processes():
    cell = {"__name__": "__main__"}
    exec((ROOT / "tests/kit/toys.py").read_text(), cell)
    df.register(kit.GameSpec(rules=cell["Tricks"]()))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as workers:
        far = df.simulate("tricks", ("rookie", "random"), 20, 1, workers)
    assert far.wins == df.simulate("tricks", ("rookie", "random"), 20, 1).wins


@pytest.mark.slow
def test_an_installed_game_is_found_and_a_broken_one_spoils_nothing(tmp_path):
    (tmp_path / "good.py").write_text(
        "from tests.kit.toys import *; SPEC = kit.GameSpec(rules=Climb())"
    )
    (tmp_path / "bad.py").write_text("1 / 0")
    record = tmp_path / "games-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: games\nVersion: 1\n")
    entries = "climb = good:SPEC\nbroken = bad:SPEC\nhalf = good:Climb"
    (record / "entry_points.txt").write_text(f"[dogfight_nb.games]\n{entries}\n")
    code = (
        f"import sys; sys.path.append({str(tmp_path)!r}); import dogfight_nb as df;"
        "df.play(), df.Lab(), df.Board('climb'); print(df.game_names()); df.new_game('broken')"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert "'climb'" in ran.stdout
    assert "broken" not in ran.stdout
    last_line = ran.stderr.splitlines()[-1]
    assert '"broken" (bad:SPEC) failed to load: ZeroDivisionError' in last_line


def test_an_error_in_a_games_own_code_is_shown_with_its_place():
    class Slip(Climb):
        def apply(self, state, seat, action, chance, log):
            state.heights[2] += 1

    df.register(kit.GameSpec(rules=Slip()))
    board = df.Board("slip", show_odds=False)
    page = Page(board)
    with pytest.raises(AssertionError, match=r"Slip.apply \(line \d+\) raised IndexError"):
        page.act("one")
    assert board.moves == 0
