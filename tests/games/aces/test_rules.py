from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.games.aces.rules.state import AcesOptions
from dogfight_nb.games.aces.teaching.positions import position
from tests.playing import at_table, everything, supply


def sky(red, blue, dice=(3, 4), quiet=0, **options):
    """Red to choose. Each side is written like "c1 N, d2 NE"."""
    return at_table("aces", position(red, blue, dice, quiet=quiet, options=AcesOptions(**options)))


def deployed():
    game = df.new_game("aces", chance="table", planes=1)
    game.play(0, "place a1 face N")
    game.play(1, "place f10 face S")
    return game


def destinations(game, square):
    game.play(0, f"move {square}")
    return {action.removeprefix("to ") for action in game.legal_actions(0)}


def refused(game, seat, action, because):
    before = everything(game)
    with pytest.raises(df.DogfightError, match=because):
        game.play(seat, action)
    assert everything(game) == before


def test_a1_the_sky_has_the_chosen_size():
    game = df.new_game("aces", width=4, length=12)
    game.play(0, "place d1 face N")
    assert game.legal_actions(1) == ("place a12", "place b12", "place c12", "place d12")
    refused(game, 1, "place e12", "outside the sky")


def test_a2_sides_place_in_turn_on_their_own_edge():
    game = df.new_game("aces")
    refused(game, 1, "place a10", "not Blue's turn")
    refused(game, 0, "place c2", "deploys on row 1")
    game.play(0, "place c1")
    game.play(0, "face SW")
    assert game.view(1)["planes"] == [{"seat": 0, "square": "c1", "facing": "SW"}]
    game.play(1, "place c10 face S")
    refused(game, 0, "place c1", "already a plane")


@pytest.mark.parametrize(("rolls", "first"), [((5, 2), 0), ((2, 5), 1), ((3, 3, 6, 6, 1, 2), 1)])
def test_a3_the_higher_die_starts_and_ties_roll_again(rolls, first):
    game = deployed()
    supply(game, *rolls, 1, 1)
    assert game.to_act == (first,)


def test_a4_a_turn_is_two_dice_and_one_move_or_one_shot():
    game = sky("c1 N, a1 N", "c5 E, f9 E")
    assert game.view(0)["roll"] == 7
    assert set(game.legal_actions(0)) == {"shoot c1", "move c1", "move a1"}
    game.play(0, "move c1 to c2")
    refused(game, 0, "shoot c2", "which way the plane faces")
    game.play(0, "face N")
    supply(game, 2, 6)
    assert (game.to_act, game.view(1)["roll"]) == ((1,), 8)


def test_a5_a_path_may_bend_or_be_empty():
    reached = destinations(sky("a1 N", "f10 S", dice=(1, 1)), "a1")
    assert reached == {f"{column}{row}" for column in "abc" for row in (1, 2, 3)}


def test_a5_planes_block_paths():
    assert destinations(sky("a1 N, a2 N, b1 N", "b2 S"), "a1") == {"a1"}
    assert "a3" not in destinations(sky("a1 N, a2 N", "b2 S", dice=(1, 1)), "a1")


def test_a5_without_diagonals_there_are_four_directions():
    game = sky("a1 N", "f10 S", dice=(1, 1), diagonals=False)
    assert destinations(game, "a1") == {"a1", "a2", "a3", "b1", "b2", "c1"}
    game.play(0, "to a1")
    assert game.legal_actions(0) == ("face N", "face E", "face S", "face W")


def test_a5_a_whole_turn_is_played_and_undone_as_one():
    game = sky("c1 N", "f10 S")
    before = everything(game)
    refused(game, 0, "move c1 to c9 face N", "No free path of 7")
    game.play(0, "MOVE C1  to d4 face ne")
    assert {"seat": 0, "square": "d4", "facing": "NE"} in game.view(0)["planes"]
    game.undo()
    assert everything(game) == before


def test_undo_for_a_seat_goes_back_a_whole_turn():
    game = sky("c1 N", "f10 S")
    before = everything(game)
    for action in ("move c1", "to c2", "face N"):
        game.play(0, action)
    supply(game, 1, 1)
    game.play(1, "move f10")
    game.undo(0)
    assert everything(game) == before


@pytest.mark.parametrize(
    ("red", "blue", "because"),
    [
        ("c1 N", "c9 S", "range 8, and the roll was only 7"),
        ("c1 N, c2 E", "c4 S", "own plane on c2 blocks"),
        ("c1 N", "d4 S", "No enemy is straight ahead"),
    ],
)
def test_a6_a_shot_needs_a_clear_line_in_range(red, blue, because):
    refused(sky(red, blue), 0, "shoot c1", because)


def test_a6_the_first_plane_in_line_is_the_target():
    game = sky("a1 NE", "c3 N, e5 N", dice=(1, 1))
    game.play(0, "shoot a1")
    game.supply(6)
    assert [plane["square"] for plane in game.view()["planes"]] == ["a1", "e5"]


@pytest.mark.parametrize(("hit_on", "die", "left"), [(4, 3, 3), (4, 4, 2), (6, 5, 3), (2, 2, 2)])
def test_a7_one_die_decides(hit_on, die, left):
    game = sky("c1 N", "c8 S, a10 S", hit_on=hit_on)
    assert game.odds(0, "shoot c1")["shot down"] == Fraction(7 - hit_on, 6)
    game.play(0, "shoot c1")
    game.supply(die)
    assert len(game.view()["planes"]) == left
    assert game.log()[-1].rule == "A7"


def test_a8_a_side_with_no_planes_loses():
    game = sky("c1 N", "c2 S")
    game.play(0, "shoot c1")
    game.supply(4)
    assert game.outcome.winner == 0
    refused(game, 0, "move c1", "game is over")


@pytest.mark.parametrize(
    ("blue", "winner"), [("f9 E", 0), ("f9 E, f8 E", None), ("f9 E, f8 E, f7 E", 1)]
)
def test_a9_numbers_decide_a_quiet_sky(blue, winner):
    game = sky("a1 N, b1 N", blue, quiet=49)
    game.play(0, "move a1 to a1 face N")
    assert (game.outcome.winner, game.log()[-1].rule) == (winner, "A9")


def test_a9_a_miss_starts_the_count_again_and_zero_means_no_limit():
    game = sky("c1 N", "c2 S", quiet=49)
    game.play(0, "shoot c1")
    supply(game, 1, 1, 1)
    assert (game.outcome, game.view()["quiet"]) == (None, 0)
    endless = sky("c1 N", "c2 S", quiet=49, quiet_turns=0)
    endless.play(0, "move c1 to c1 face N")
    assert endless.outcome is None


def test_the_odds_of_a_facing_are_what_the_next_turn_really_does():
    game = sky("a1 N", "c10 S, f6 SW")
    odds = game.odds(0, "move a1 to c3 face N")
    game.play(0, "move a1 to c3 face N")
    fell = 0
    for first in range(1, 7):
        for second in range(1, 7):
            turn = game.copy()
            supply(turn, first, second)
            if shots := [each for each in turn.legal_actions(1) if each.startswith("shoot")]:
                fell += turn.odds(1, shots[0])["shot down"] / 36
    assert odds["shot down"] == fell == Fraction(35, 72)


def test_bots_shoot_when_they_can_and_a_veteran_takes_aim():
    for level in ("rookie", "veteran"):
        assert df.bot(level, seed=1)(sky("c1 N, a1 N", "c5 E").seat(0)) == "shoot c1"
    game, veteran = sky("a1 S", "d6 N"), df.bot("veteran", seed=1)
    while game.to_act:
        game.play(0, veteran(game.seat(0)))
    supply(game, 1, 1)
    assert game.odds(1, "move d6 to d6")["shot down"] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ({"width": 2}, "from 3 to 20"),
        ({"width": 10}, "longer than it is wide"),
        ({"planes": 7}, "1 to 6 planes"),
        ({"planes": True}, "whole number"),
        ({"hit_on": "4"}, "whole number"),
        ({"diagonals": 1}, "True or False"),
        ({"quiet_turns": -1}, "from 0"),
        ({"widht": 5}, "Choose from width, length"),
        ({"seed": 1.5}, "whole number"),
        ({"chance": "real"}, '"table"'),
    ],
)
def test_a_bad_option_says_what_would_work(options, because):
    with pytest.raises(df.BadOption, match=because):
        df.new_game("aces", **options)


@pytest.mark.parametrize(
    ("name", "params", "exact"),
    [
        (
            "aces.roll",
            {},
            dict(
                enumerate(
                    [
                        "1/36",
                        "1/18",
                        "1/12",
                        "1/9",
                        "5/36",
                        "1/6",
                        "5/36",
                        "1/9",
                        "1/12",
                        "1/18",
                        "1/36",
                    ],
                    2,
                )
            ),
        ),
        ("aces.shot", {"distance": 1}, {"miss": "1/2", "shot down": "1/2"}),
        (
            "aces.shot",
            {"distance": 7},
            {"miss": "7/24", "out of range": "5/12", "shot down": "7/24"},
        ),
        ("aces.shot", {"distance": 13}, {"out of range": "1"}),
        ("aces.duel", {"distance": 1}, {"first": "2/3", "second": "1/3"}),
        ("aces.duel", {"distance": 7}, {"first": "24/41", "second": "17/41"}),
    ],
)
def test_known_figures(name, params, exact):
    assert df.experiment(name, **params).exact() == {k: Fraction(p) for k, p in exact.items()}
