"""Each numbered rule of WW2 Dogfight, and the awkward positions."""

from itertools import product
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.ww2.rules import rules
from dogfight_nb.games.ww2.rules.state import AIRMEN, WW2Options
from dogfight_nb.games.ww2.teaching.positions import position
from dogfight_nb.probability.cards import DECK, cards
from tests.playing import at_table, everything, played, supply


def scrambled(flips, coin="heads", **options):
    game = df.new_game("ww2", chance="table", **options)
    game.play(0, "scramble")
    game.play(1, "scramble")
    supply(game, coin, *flips.split())
    return game


def battle(*args, deck=None, **options):
    state = position(*args, deck=deck)
    state.options = WW2Options(**options)
    rules_named("ww2").check(state)
    return at_table("ww2", state)


def flying(game, seat):
    return [" ".join([plane["card"], *plane["airmen"]]) for plane in game.view()["planes"][seat]]


def cited(game):
    return [event.rule for event in game.log()]


THREE_TO_ONE = "KH KS QH 2S JH"
CREWS = ("2H", "3H", "4H", "5H", "6H", "7H", "8S", "9S")


@pytest.mark.parametrize("plane", ["KS", "QS", "JS"])
def test_w1_the_three_kinds_of_plane_play_alike_and_aces_rank_above_ten(plane):
    game = battle("KH 2H 3H", f"{plane} 10S 10C", "JH AH AD")
    game.play(0, f"attack {plane} AH")
    assert flying(game, 1) == []


@pytest.mark.parametrize(("coin", "first"), [("heads", "Red"), ("tails", "Black")])
def test_w2_a_coin_decides_who_flips_first_from_their_own_cards(coin, first):
    pending = scrambled("", coin).pending
    assert first in str(pending)
    assert set(pending.outcomes) == {card for card in DECK if card.red == (first == "Red")}


def test_w2_pictures_take_off_and_other_cards_are_discarded():
    game = scrambled("AH QS JD")
    assert (flying(game, 0), flying(game, 1)) == (["JD"], ["QS"])
    assert game.view()["own_decks"][0]["discards"] == ["AH"]


def test_w3_the_scramble_stops_without_a_last_flip_for_the_other_side():
    game = scrambled(THREE_TO_ONE)
    assert str(game.pending) == "Draw a card for Red's pilot."
    assert len(game.view()["own_decks"][1]["cards"]) == 24


def test_w4_a_side_with_no_plane_loses_two_points():
    game = scrambled("KH 2S QH 3S JH")
    assert (game.view()["score"], game.to_act, cited(game)[-1]) == ([2, 0], (0, 1), "W4")


def test_w5_crews_come_from_the_own_deck_without_pictures_and_sit_either_way():
    game = scrambled(THREE_TO_ONE)
    supply(game, "2H", "KD", "3H", *CREWS[2:])
    assert len(game.legal_actions(0)) == 8
    assert game.legal_actions(1) == ("keep", "swap KS")
    game.play(0, "SWAP kh, j♥")
    assert flying(game, 0) == ["KH 3H 2H", "QH 4H 5H", "JH 7H 6H"]


def test_w5_fixed_seats_leave_no_choice():
    game = scrambled(THREE_TO_ONE, free_seats=False)
    supply(game, *CREWS, "KD", "9H", "10H")
    assert game.legal_actions(0) == ("attack KS 9H",)
    with pytest.raises(df.IllegalMove, match="first card drawn"):
        game.play(0, "attack KS 10H")


def test_w5_a_deck_that_runs_out_in_mid_crew_is_remade_from_its_discards():
    red, black = ([c for c in DECK if c.red == red and not c.picture] for red in (True, False))
    flips = zip([*red[:19], "KH", "QH"], [*black, "KS"], strict=True)
    game = scrambled(" ".join(card for pair in flips for card in pair) + " JH")
    supply(game, red[19], "KD", "QD", "JD")
    assert flying(game, 0)[0] == f"KH {red[19]}"
    assert set(game.pending.outcomes) == {*red[:19], "KD", "QD", "JD"}
    game.supply("2H")
    assert flying(game, 0)[0] == f"KH {red[19]} 2H"


def test_w6_every_card_not_in_play_joins_one_deck_and_a_picture_attacks_for_its_colour():
    game = scrambled(THREE_TO_ONE)
    supply(game, *CREWS)
    game.play(0, "keep")
    game.play(1, "keep")
    assert set(game.pending.outcomes) == set(DECK) - {"KH", "QH", "JH", "KS", *CREWS}
    supply(game, "AS", "KD", "9C", "9D")
    assert game.to_act == (0,)
    assert game.view()["deck"]["discards"] == ["AS"]


def test_w6_alternating_attacks_start_with_the_weaker_side_whatever_the_colour():
    game = scrambled(THREE_TO_ONE, attacks="alternate", free_seats=False)
    supply(game, *CREWS, "KD", "2D", "2C")
    assert game.to_act == (1,)
    game.play(1, "attack KH 2D")
    supply(game, "KC", "3D", "3C")
    assert game.to_act == (0,)


def test_w7_the_attacker_draws_any_colour_discards_pictures_and_picks_target_and_seats():
    game = battle("KH 9H 9D", "KS 8S 8C, QS 7S 7C", "JH 2H 3H")
    game.play(0, "attack KS 2H")
    supply(game, "JD", "QC", "4S", "KD", "5D")
    expected = {f"attack {plane} {pilot}" for plane in ("KS", "QS") for pilot in ("4S", "5D")}
    assert set(game.legal_actions(0)) == expected


@pytest.mark.parametrize(
    ("pilot", "crew", "falls"),
    [("9H", "6H", True), ("6H", "9H", False), ("8H", "6H", False), ("9H", "5H", False)],
)
def test_w8_it_takes_two_hits_and_ties_miss(pilot, crew, falls):
    game = battle("KH 2H 3H", "KS 8S 5S, QS 2S 2C", f"JH {pilot} {crew}")
    assert game.odds(0, f"attack KS {pilot}") == {"shot down" if falls else "survives": 1}
    game.play(0, f"attack KS {pilot}")
    assert ("KS 8S 5S" not in flying(game, 1)) == falls


def test_w8_hits_do_not_add_up_from_one_attack_to_the_next():
    game = battle("KH 2H 3H", "KS 8S 5S", "JH 9H 4H")
    game.play(0, "attack KS 9H")
    supply(game, "JD", "4D", "7D")
    game.play(0, "attack KS 4D")
    assert flying(game, 1) == ["KS 8S 5S"]


@pytest.mark.parametrize(("seated", "pilot"), [("AS 5S", "AH"), ("5S AS", "10H")])
def test_w9_an_ace_beats_an_ace_in_either_seat(seated, pilot):
    game = battle("KH 2H 3H", f"KS {seated}", "JH AH 10H")
    game.play(0, f"attack KS {pilot}")
    assert flying(game, 1) == []
    assert "W9" in cited(game)


def test_w9_nothing_else_beats_an_ace():
    assert {card for card in AIRMEN if "AS" in rules.BEATEN_BY[card]} == {"AH", "AD", "AC", "AS"}


def test_w10_used_cards_and_a_downed_plane_wait_for_the_reshuffle():
    game = battle("KH 2H 3H", "KS 8S 5S, QS 2S 2C", "JH 9H 6H")
    game.play(0, "attack KS 9H")
    gone = {"KS", "8S", "5S", "JH", "9H", "6H"}
    assert set(game.view()["deck"]["discards"]) == gone
    assert gone.isdisjoint(game.pending.outcomes)


def test_w10_a_deck_that_runs_out_in_mid_attack_is_remade_without_the_cards_in_play():
    game = battle("KH 2H 3H", "KS 8S 5S", "JH 4H 4D", deck="QC 7D")
    game.play(0, "attack KS 4H")
    supply(game, "QC", "7D")
    assert set(game.pending.outcomes) == set(DECK) - set(cards("KH 2H 3H KS 8S 5S QC 7D"))
    game.supply("4H")
    assert game.view()["attacker"] == {"seat": 1, "card": "QC", "airmen": ["7D", "4H"]}
    assert "W10" in cited(game)


def test_w11_four_aces_in_any_seats_are_dealt_again_from_whole_decks():
    game = scrambled(THREE_TO_ONE)
    supply(game, "2H", "AH", "AD", "3H", "4H", "5H", "AS", "AC")
    assert cited(game)[-1] == "W11"
    assert (flying(game, 0), flying(game, 1)) == (["KH", "QH", "JH"], ["KS"])
    assert len(game.pending.outcomes) == 23
    supply(game, *CREWS)
    assert game.to_act == (0, 1)


@pytest.mark.parametrize(("attacks", "next_attacker"), [("by colour", 0), ("alternate", 1)])
def test_w12_two_aces_against_ace_and_ten_is_dealt_again_and_the_fallen_stay_down(
    attacks, next_attacker
):
    game = battle("KH AH AD", "KS AS 10S, QS 2S 3S", "JH 9H 8H", attacks=attacks)
    game.play(0, "attack QS 9H")
    assert cited(game)[-1] == "W12"
    supply(game, "2H", "3H", "QS", "4S", "5S")
    assert (flying(game, 0), flying(game, 1)) == (["KH 2H 3H"], ["KS 4S 5S"])
    game.play(0, "keep")
    game.play(1, "keep")
    supply(game, "KD", "9C", "9D")
    assert game.to_act == (next_attacker,)


def test_w12_one_plane_that_can_be_beaten_keeps_the_battle_going():
    game = battle("KH AH AD", "KS AS 9S, QS 2S 3S", "JH 9H 8H")
    game.play(0, "attack QS 9H")
    assert "attacker" in str(game.pending)


def test_w12_agrees_with_trying_every_pair_of_spare_cards():
    verdicts = set()
    for ranks in product(["A", "10", "9"], repeat=4):
        seated = cards(" ".join(map("".join, zip(ranks, "HDCS", strict=True))))
        crews, spare = [seated[:2], seated[2:]], [c for c in AIRMEN[:16] if c not in seated]
        pairs = [(a, b) for a in spare for b in spare if a != b]
        beatable = any(all(rules.hits(pair, crew)) for pair in pairs for crew in crews)
        assert (rules.stalemate(crews) is None) == beatable
        verdicts.add(beatable)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("points", "winner"), [(1, 1), (2, None)])
def test_w13_the_last_plane_scores_a_point_and_enough_points_win(points, winner):
    game = battle("KH 2H 3H", "KS 8S 5S", "JS 9H 6H", points=points)
    game.play(1, "attack KH 9H")
    assert game.view()["score"] == [0, 1]
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.parametrize(
    ("attacker", "seat", "move", "complaint"),
    [
        ("JH 9H 6H", 0, "attack QS 9H", "Black has no Q♠ in the air"),
        ("JH 9H 6H", 0, "attack KH 9H", "Black has no K♥ in the air"),
        ("JH 9H 6H", 0, "attack KS AH", "drew 9♥ and 6♥, not A♥"),
        ("JH 9H 6H", 1, "attack KH 9H", "not Black's turn"),
        ("JH 9H 6H", 0, "scramble", "must pick a target"),
        ("JH 9H 6H", 0, "attack 9H KS", "attack KS 9H"),
        ("JH 9H 6H", 0, "attack", "is not a move"),
        ("", 0, "swap KH,QD", "Red has no Q♦ in the air"),
        ("", 0, "swap 2H", "is not a move"),
        ("", 0, "attack KS 9H", "take their seats first"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason_and_changes_nothing(attacker, seat, move, complaint):
    game = battle("KH 2H 3H", "KS 8S 5S", attacker)
    before = everything(game)
    with pytest.raises(df.DogfightError, match=complaint):
        game.play(seat, move)
    assert everything(game) == before


@pytest.mark.parametrize(
    "bad", [{"points": 0}, {"points": 22}, {"attacks": "x"}, {"free_seats": 1}]
)
def test_an_option_out_of_range_is_refused(bad):
    with pytest.raises(df.BadOption, match="Give"):
        df.new_game("ww2", **bad)


@pytest.mark.parametrize("attacks", ["by colour", "alternate"])
@pytest.mark.parametrize("free_seats", [True, False])
def test_random_matches_end_with_every_card_accounted_for(attacks, free_seats):
    for seed in range(100):
        game = played("ww2", seed, attacks=attacks, free_seats=free_seats)
        rules_named("ww2").check(game.state)
        assert game.view()["score"][game.outcome.winner] in (3, 4)


def test_the_stored_sample_still_opens_and_is_what_its_seed_deals():
    opened = df.load(Path(__file__).parents[2] / "samples" / "ww2-v1.dogfight.json")
    assert everything(opened) == everything(played("ww2", 4, moves=30))
