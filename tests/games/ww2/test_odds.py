"""The exact answers of WW2 Dogfight, and the opponents that use them."""

from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.ww2.bots import evaluation
from dogfight_nb.games.ww2.rules import experiments
from dogfight_nb.games.ww2.rules.state import WW2Options
from dogfight_nb.games.ww2.teaching.positions import position
from dogfight_nb.probability.cards import CARDS, cards


def game_at(*args, **how):
    return Game.at_position(rules_named("ww2"), position(*args, **how), seed=1)


def falls(name="ww2.attack", **params):
    return df.experiment(name, **params).exact().probability("shot down")


def test_the_scramble():
    assert df.experiment("ww2.scramble").exact() == {
        0: Fraction(635683, 5065060),
        1: Fraction(364887, 1013012),
        2: Fraction(1302471, 2532530),
    }


@pytest.mark.parametrize(("pilot", "crew", "ways"), [("9H", "4D", 180), ("AH", "AD", 1)])
def test_an_attack(pilot, crew, ways):
    odds = df.experiment("ww2.attack", pilot=pilot, crew=crew).exact()
    assert odds == {"shot down": Fraction(ways, 703), "survives": Fraction(703 - ways, 703)}


def test_waiting_for_the_third_plane_is_negative_hypergeometric():
    expected = {n: Fraction(comb(n - 1, 2) * comb(26 - n, 3), comb(26, 6)) for n in range(3, 24)}
    assert df.experiment("ww2.wait").exact() == expected


def test_the_two_comparisons_are_not_independent():
    odds = df.experiment("ww2.hits").exact()
    assert odds.probability(lambda hits: hits.pilot == "pilot hit") == Fraction(8, 38)
    assert odds.probability(lambda hits: hits.crew == "crew hit") == Fraction(27, 38)
    assert odds["pilot hit", "crew hit"] == Fraction(8 * 26, 38 * 37) == falls(free_seats=False)


def test_cards_already_dealt_change_the_odds():
    assert falls(pilot="10H", without=["AH", "AD", "AC", "AS"]) == 0
    assert falls(without="2H, 2D") == Fraction(180, comb(36, 2))


def test_a_siege_is_a_run_of_independent_attacks():
    assert falls("ww2.siege", attacks=30) == 1 - Fraction(523, 703) ** 30


@pytest.mark.parametrize(
    "bad", [{"pilot": "KH"}, {"pilot": "4D"}, {"without": 7}, {"without": list(CARDS)}]
)
def test_an_impossible_attack_is_refused(bad):
    with pytest.raises(df.BadOption):
        falls(**bad)


@pytest.mark.parametrize("deck", ["10H AS 2C 5D JD", "10H JD", "QC", ""])
def test_a_planes_risk_comes_from_the_deck_as_it_stands(deck):
    battle = position("KH 2H 3H", "KS 9S 4S", "JH AH 6H", deck=deck)
    left = [card for card in cards(deck) if not card.picture]
    used = [c for c in CARDS.values() if not c.picture and c not in [*left, *cards("2H 3H 9S 4S")]]
    pairs = list(permutations(left if left else used, 2)) or [(left[0], each) for each in used]
    values = [sorted(card.value if card.value > 1 else 11 for card in pair) for pair in pairs]
    expected = Fraction(sum(low > 4 and high > 9 for low, high in values), len(pairs))
    danger = experiments.danger(battle, battle.planes[1][0])
    assert danger.exact().probability("shot down") == expected


def test_seating_never_changes_the_risk():
    game = game_at("KH 9H 4D, QH AH 2D, JH 6H 7D", "KS 8S 5S")
    first, *others = (game.odds(0, action) for action in game.legal_actions(0))
    assert len(first) > 1
    assert others == [first] * 7


@pytest.mark.parametrize("level", ["veteran", "ace"])
@pytest.mark.parametrize("options", [{}, {"attacks": "alternate", "free_seats": False}])
def test_good_pilots_never_pass_up_a_kill(level, options):
    player, kills = df.bot(level, seed=1), 0
    for seed in range(6):
        game = df.new_game("ww2", seed=seed, **options)
        while game.to_act:
            me = game.seat(game.to_act[0])
            attacks = [each for each in me.legal_actions if each.startswith("attack")]
            deadly = [each for each in attacks if "shot down" in me.odds(each)]
            action = player(me)
            assert action in (deadly or me.legal_actions)
            kills += bool(deadly)
            game.play(me.number, action)
    assert kills > 30


def test_the_ace_spends_good_cards_on_the_hardest_target():
    game = game_at("KH 8H 6D", "KS 4S 2C, QC 10C 9S, JS 7S 5C", "JH AD 10H")
    assert {df.bot("ace", seed=n)(game.seat(0)).split()[1] for n in range(8)} == {"QC"}


def test_the_chance_of_a_duel_follows_from_the_two_risks():
    red, black = tuple(cards("9H 4D")), tuple(cards("7S 7C"))
    black_falls = falls(pilot="7S", crew="7C", without=red)
    red_falls = falls(without=black)
    by_colour = evaluation.red_wins(((red,), (black,)), WW2Options())[0]
    in_turn = evaluation.red_wins(((red,), (black,)), WW2Options(attacks="alternate"))[0]
    assert by_colour == pytest.approx(black_falls / (black_falls + red_falls))
    assert in_turn == pytest.approx(black_falls / (1 - (1 - black_falls) * (1 - red_falls)))
