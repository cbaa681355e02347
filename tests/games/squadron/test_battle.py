"""S1 to S18."""

import pytest

from tests.games.squadron.tables import last_rule, roles, run, shot, side, table


def test_s1_each_suit_is_a_manoeuvre():
    for suit, words in {"H": "climbs", "D": "dives", "C": "peels left", "S": "peels right"}.items():
        game = run(table("H H", planes=1), "R cards 1 HH", f"B cards 1 {suit * 2} flip {suit}")
        assert game.log()[-1].text.endswith(f"{words}.")


def test_s2_lowest_numbers_pair_first_and_extras_stay_free():
    game = table("H H T", planes=(4, 2))
    assert roles(game, 0) == {
        1: ("tailing", 1),
        2: ("tailed", 2),
        3: ("free", None),
        4: ("free", None),
    }
    assert roles(game, 1) == {1: ("tailed", 1), 2: ("tailing", 2)}


def test_s3_cards_are_free_secret_and_chosen_anew():
    game = run(table("H H H"), "R cards 2 SS cards 1 SS")
    assert [plane["cards"] for plane in game.view(1)["sides"][0]["planes"]] == ["??", "??"]
    assert "♠" not in str(game.log(1)) and "♠♠ to plane 1" in game.log(0)[-1].text
    run(game, "B cards 1 HH cards 2 HH evade 1 flip H", "R follow 1 S", "B flip H", "R follow 2 S")
    assert [(p["cards"], p["last"]) for p in side(game, 0)["planes"]] == [("", "SS")] * 2


def test_s4_sides_alternate_and_each_pair_is_resolved_once():
    game = run(table("T H T"), "R cards 1 HH cards 2 HH", "B cards 1 SS cards 2 SS")
    assert game.to_act == (1,)
    run(game, "B flip S", "R follow 1 H")  # Red 1 is now tailed, but its pair is done.
    assert game.view()["chase"]["tailed"] == 2
    run(game, "R flip H", "B follow 2 S", "R cards 1 HH cards 2 HH", "B cards 1 SS cards 2 SS")
    assert (game.view()["round"], game.to_act) == (2, (0,))


def test_s4_a_side_takes_its_tailed_planes_in_any_order():
    game = run(table("H T T"), "R cards 1 HH cards 2 DD", "B cards 1 SS cards 2 SS")
    assert game.legal_actions(0) == ("evade 1", "evade 2")
    assert run(game, "R evade 2").legal_actions(0) == ("flip D",)


@pytest.mark.parametrize(("order", "flips", "answers"), [("any", "DH", "HD"), ("fixed", "D", "H")])
def test_s5_card_order(order, flips, answers):
    game = run(table("H H", planes=1, card_order=order), "R cards 1 HD", "B cards 1 DH")
    assert game.legal_actions(1) == tuple(f"flip {suit}" for suit in flips)
    assert run(game, "B flip D").legal_actions(0) == tuple(f"follow 1 {suit}" for suit in answers)


def test_s6_a_free_plane_takes_over_and_the_other_keeps_its_cards():
    game = run(table("H H", planes=(2, 1)), "R cards 1 HD cards 2 CS", "B cards 1 HS flip S")
    run(game, "R follow 2 S", "B flip H")
    assert roles(game, 0) == {1: ("free", None), 2: ("tailing", 1)}
    assert game.legal_actions(0) == ("follow 2 C", "follow 1 H", "follow 1 D")
    assert "cut" in str(run(game, "R follow 1 H").pending)


def test_s6_in_fixed_order_a_helper_uses_its_second_card_for_the_second_flip():
    game = table("H H", planes=(2, 1), card_order="fixed")
    run(game, "R cards 1 HD cards 2 CS", "B cards 1 HC flip H", "R follow 1 H", "B flip C")
    assert game.legal_actions(0) == ("follow 1 D", "follow 2 S")


def test_s7_different_suits_swap_the_roles():
    game = run(table("H H", planes=1), "R cards 1 HD", "B cards 1 HS flip H", "R follow 1 H")
    run(game, "B flip S", "R follow 1 D")
    assert (roles(game, 0), roles(game, 1)) == ({1: ("tailed", 1)}, {1: ("tailing", 1)})


def test_s7_a_pursuer_with_no_card_left_breaks_off():
    game = run(table("H H H", planes=(3, 2)), "R cards 1 HD cards 2 HH cards 3 CS")
    run(game, "B cards 1 CH cards 2 SD evade 1 flip C", "R follow 3 C", "B flip H", "R follow 1 H")
    run(game, "2H", "9H", "B flip S", "R follow 3 S", "B flip D")
    assert game.legal_actions(0) == ("break", "follow 2 H")
    assert roles(run(game, "R break"), 0)[3] == ("tailed", 2)


def test_s8_both_cards_come_from_one_full_deck():
    game = shot(table("H H", planes=1))
    assert len(game.pending.outcomes) == 52
    assert "2H" not in run(game, "2H").pending.outcomes
    assert len(shot(run(game, "3H")).pending.outcomes) == 52


@pytest.mark.parametrize(
    ("cut", "rule", "flying", "due"),
    [
        ("9H 8S", "S9", (2, 0), (0, 0)),
        ("9H 9S", "S9", (2, 1), (0, 0)),
        ("2H 10S", "S9", (2, 1), (0, 0)),
        ("JH 10S", "S10", (2, 0), (0, 0)),
        ("10H QS", "S10", (1, 1), (0, 0)),
        ("KH JS", "S10", (1, 0), (0, 0)),
        ("AH 2S", "S11", (2, 1), (1, 0)),
        ("10H AS", "S11", (2, 1), (0, 1)),
        ("AH AS", "S11", (2, 1), (1, 1)),
        ("AH KS", "S10", (1, 1), (1, 0)),
        ("KH AS", "S10", (2, 0), (0, 1)),
    ],
)
def test_s9_to_s11_the_cut(cut, rule, flying, due):
    game = shot(run(table("H H", planes=(2, 1), rounds=1), "R cards 2 SS"), *cut.split())
    assert last_rule(game, "cut") == rule
    assert tuple(len(roles(game, seat)) for seat in (0, 1)) == flying
    assert tuple(side(game, seat)["due"] for seat in (0, 1)) == due


def test_s11_an_ace_brings_a_free_fighter_next_round():
    game = shot(table("H H", planes=1), "AH", "5S")
    assert roles(game, 0) == {1: ("tailing", 1), 2: ("free", None)}


def test_s11_the_plane_that_draws_an_ace_falls_and_its_side_is_still_reinforced():
    game = shot(run(table("H H", planes=(1, 2)), "B cards 2 SS"), "KH", "AS", "T")
    assert roles(game, 1) == {2: ("tailing", 1), 3: ("free", None)}


def test_s12_a_miss_stays_on_the_tail_and_a_survivor_is_free():
    assert roles(shot(table("H H", planes=1), "2H", "5S"), 0) == {1: ("tailing", 1)}
    game = run(table("H H H"), "R cards 1 HH cards 2 HH", "B cards 1 HH cards 2 SS evade 1")
    run(game, "B flip H", "R follow 1 H", "B flip H", "R follow 1 H", "9H", "2H")
    assert roles(game, 0)[1] == ("free", None)


def test_s13_the_last_plane_draws_an_ace_as_it_falls_and_still_loses():
    game = shot(table("H H", planes=1), "KH", "AS")
    assert (game.outcome.winner, side(game, 1)["due"]) == (0, 1)


def test_s13_both_last_planes_fall_together():
    game = shot(table("H H", planes=1), "KH", "QS")
    assert game.outcome.winner is None
    assert [side(game, seat)["kills"] for seat in (0, 1)] == [1, 1]


@pytest.mark.parametrize(
    ("finish", "cut", "winner"),
    [
        ({"kills": 1}, "9H 2H", 0),
        ({"kills": 1}, "9H KH", 1),
        ({"kills": 1}, "JH KH", None),
        ({"rounds": 1}, "2H 9H", None),
    ],
)
def test_s13_a_set_finish_waits_for_the_end_of_the_round(finish, cut, winner):
    game = shot(run(table("T H T", **finish), "R cards 2 SS", "B cards 2 CC"), *cut.split())
    assert not game.outcome
    assert run(game, "R flip S", "B follow 2 C").outcome.winner == winner


def test_s13_the_last_side_flying_beats_more_kills():
    game = shot(run(table("H H", planes=(1, 3), rounds=1), "B cards 2 SS cards 3 SS"), "KH", "KS")
    assert game.outcome.winner == 1


def bomber_chased(**options):
    game = table("H", planes=(1, 0), bombers=(0, 1), **options)
    return run(game, "R cards 1 SH", "B cards 1 HDS")


def test_s14_a_bomber_picks_two_of_three_even_in_fixed_order():
    game = bomber_chased(card_order="fixed")
    assert game.legal_actions(1) == ("flip H", "flip D", "flip S")
    run(game, "B flip S", "R follow 1 S", "B flip H", "R follow 1 H")
    assert "cut" in str(game.pending)


def test_s14_a_free_bomber_helps_with_at_most_two_cards():
    game = table("H H H H", planes=0, bombers=(4, 3))
    run(game, "R cards 1 HHH cards 2 HHH cards 3 HHH cards 4 DDD")
    run(game, "B cards 1 DHS cards 2 DHS cards 3 DHS")
    for number in (1, 2):
        run(game, f"B evade {number} flip D", "R follow 4 D", "B flip H", f"R follow {number} H")
        run(game, "2H", "9H")
    assert run(game, "B flip D").legal_actions(0) == ("follow 3 H",)


def test_s15_a_bomber_that_shakes_off_a_fighter_leaves_both_free():
    game = run(bomber_chased(rounds=1), "B flip D", "R follow 1 S")
    assert last_rule(game, "escaped") == "S15"
    assert "swapped" not in [event.kind for event in game.log()]


def test_s16_spare_fighters_may_pounce_and_then_bombers_pair_off():
    game = table("H H", planes=(3, 1), bombers=(1, 2))
    assert game.legal_actions(0) == ("pounce 0", "pounce 1", "pounce 2")
    run(game, "R pounce 1", "T")
    assert roles(game, 0) == {
        1: ("tailing", 1),
        2: ("tailing", 2),
        3: ("free", None),
        4: ("tailed", 3),
    }


def test_s16_fighters_must_pounce_when_the_enemy_has_none():
    game = table("H", planes=(3, 0), bombers=(0, 2))
    assert (game.view()["phase"], roles(game, 1)) == ("cards", {1: ("tailed", 1), 2: ("tailed", 2)})


def test_s16_only_bombers_left_still_fight_to_the_end():
    game = run(table("H H H", planes=1, bombers=1), "R cards 2 HHH", "B cards 2 SSS")
    run(game, "R cards 1 HD", "B cards 1 HD evade 1 flip H", "R follow 1 H", "B flip D")
    run(game, "R follow 1 D", "KH", "KS", "B flip S", "R follow 2 H")
    assert (roles(game, 0), roles(game, 1)) == ({2: ("tailed", 2)}, {2: ("tailing", 2)})
    run(game, "R cards 2 HDC", "B cards 2 HDS", "R flip H", "B follow 2 H", "R flip D")
    assert run(game, "B follow 2 D", "9H", "3H").outcome.winner == 1


def over_the_targets():
    game = table("H H", planes=0, bombers=1, targets="JJQK", rounds=1)
    return run(game, "R cards 1 HHH", "B cards 1 SSS flip S", "R follow 1 H")


def test_s17_a_battle_with_targets_lasts_three_rounds():
    assert table(targets="JQ").view()["last_round"] == 3
    assert table().view()["last_round"] is None


def test_s17_both_sides_bomb_and_more_points_win():
    game = over_the_targets()
    assert game.legal_actions(0) == ("bomb K", "bomb Q", "bomb J")
    run(game, "R bomb Q", "9H", "2H", "B bomb K", "3H", "2H")
    assert [side(game, seat)["points"] for seat in (0, 1)] == [2, 3]
    assert (side(game, 0)["targets"], game.outcome.winner) == ("QJJ", 1)


def test_s17_kills_break_a_tie_on_points():
    game = run(table("H H", planes=(2, 1), targets="J"), "R cards 2 SS")
    assert shot(game, "9H", "2H").outcome.winner == 0


def test_s18_only_numbers_count_and_equal_misses():
    game = run(over_the_targets(), "R bomb K")
    assert {card.rank for card in game.pending.outcomes} == {str(n) for n in range(2, 11)}
    run(game, "7H", "7S", "B bomb K", "2H", "10S")
    assert (side(game, 1)["targets"], game.outcome.winner) == ("KQJJ", None)
