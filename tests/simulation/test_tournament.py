"""All against all, with paired seeds and forfeits."""

import multiprocessing
import random
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import dogfight_nb as df
from dogfight_nb.simulation import round_robin


def first(me):
    return me.legal_actions[0]


def test_the_table_is_indexed_by_name_best_first_with_intervals():
    bots = {"mine": first, "random": "random", "veteran": "veteran"}
    table = df.tournament("circuit", bots, games=20, seed=1).to_frame()
    assert table.index[0] == "veteran"
    assert table.score.is_monotonic_decreasing
    assert (
        (table.low <= table.score) & (table.score <= table.high) & (table.low < table.high)
    ).all()
    assert (list(table.games), table.score.sum()) == ([40] * 3, pytest.approx(1.5))
    assert table.forfeits.sum() == 0


def test_each_deal_is_played_from_both_seats_so_twins_tie_exactly():
    played = df.tournament("circuit", {"one": first, "two": first}, games=9, seed=1)
    assert (played.games, list(played.to_frame().score)) == (10, [0.5, 0.5])
    hands = [played.game(number).after(0).view(0) for number in range(3)]
    assert hands[0] == hands[1] != hands[2]


def test_a_bot_that_goes_wrong_forfeits_that_game_and_the_rest_go_on():
    luck = random.Random(1)

    def late(me):
        if me.view["round"] == 3:
            raise KeyError("oops")
        return luck.choice(me.legal_actions)

    bots = {"late": late, "cheat": lambda me: "KS", "mute": lambda me: None, "sound": first}
    bots["<b>quits</b>"] = lambda me: sys.exit()
    played = df.tournament("circuit", bots, games=4, seed=1)
    table, forfeits = played.to_frame(), {each.bot: each for each in played.forfeits}
    assert (played.games, table.index[0], table.score["sound"]) == (40, "sound", 1)
    assert (table.forfeits["late"], table.forfeits["sound"]) == (4, 0)
    assert "It played 'KS'" in forfeits["cheat"].reason
    assert "It played None" in forfeits["mute"].reason
    lost = forfeits["late"]
    assert "late (line" in lost.reason and "KeyError('oops')" in lost.reason
    with pytest.raises(KeyError):
        late(lost.replay().seat(lost.seat))
    assert "<b>quits" not in played._repr_html_()
    assert "late forfeited 4 games" in repr(played)


def test_any_executor_gives_the_same_table():
    bots = {"first": first, "rookie": "rookie", "broken": lambda me: me.nothing}
    here = df.tournament("circuit", bots, games=6, seed=2, track=10)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        far = df.tournament("circuit", bots, games=6, seed=2, executor=pool, track=10)
    assert (repr(far), far.forfeits) == (repr(here), here.forfeits)


def test_a_game_that_drags_on_is_a_draw(monkeypatch):
    monkeypatch.setattr(round_robin, "LONGEST_GAME", 3)
    table = df.tournament("circuit", {"a": first, "b": "random"}, games=2, seed=1).to_frame()
    assert list(table.draws) == [2, 2]


def test_an_interruption_keeps_the_games_played():
    def tiring(me):
        if me.view["round"] == 1 and not next(breaths):
            raise KeyboardInterrupt
        return first(me)

    breaths = iter([1, 1, 1, 0])
    played = df.tournament("circuit", {"a": tiring, "b": "random"}, games=10, seed=1)
    assert "3 games (stopped: 10 planned)" in repr(played)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"bots": ["ace", "random"]}, "by name"),
        ({"bots": {"alone": "ace"}}, "2 to 64"),
        ({"bots": {"a": "ace", "b": "hero"}}, "no bot 'hero'"),
        ({"games": 0}, "number of games"),
        ({"games": 10**7}, "1,000,000 at most"),
        ({"colour": 1}, "tournament takes"),
        ({"mode": "solitaire"}, "the deck plays one side"),
    ],
)
def test_bad_input_is_refused(arguments, advice):
    with pytest.raises(df.BadOption, match=advice):
        df.tournament("squadron", **{"bots": {"a": "ace", "b": "random"}} | arguments)
