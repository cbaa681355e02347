from collections import Counter
from fractions import Fraction
from itertools import groupby, permutations, product
from math import prod

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.fairness import series_of, throws_of
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.probability.cards import DECK, cards
from dogfight_nb.probability.recorded import Recorded
from dogfight_nb.probability.streaks import streak_chance
from dogfight_nb.probability.trials import Watched
from tests.playing import played

DIE = df.Distribution(dict.fromkeys(range(1, 7), 1))


@pytest.mark.parametrize("of", [None, {"a"}, {"b", "c"}])
def test_streak_chances_match_counting_every_sequence(of):
    odds = df.Distribution({"a": 1, "b": 2, "c": 4})
    by_longest = Counter()
    for results in product(odds, repeat=6):
        runs = (len(list(run)) for each, run in groupby(results) if of is None or each in of)
        by_longest[max(runs, default=0)] += prod(odds[each] for each in results)
    for length in range(8):
        expected = sum((p for longest, p in by_longest.items() if longest >= length), Fraction())
        assert streak_chance(odds, 6, length, of) == expected


@pytest.mark.parametrize("chance", ["seeded", "table"])
def test_a_games_dice_and_cards_are_found(chance):
    game = played("aces", seed=2, moves=60, chance=chance)
    (dice,) = series_of(throws_of(game))
    assert dice.results == game.chance_results and dice.odds == DIE
    (drawn,) = series_of(throws_of(played("circuit", seed=2, moves=40, chance=chance)))
    assert drawn.title == "Cards" and drawn.fit.p_value > 0.01


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_throw_of_every_game_is_found(name):
    game = played(name, seed=5, moves=150, chance="table")
    assert [throw.result for throw in throws_of(game)] == game.chance_results != []


def dealt(order, pile):
    chance, pile = Watched(Recorded(order)), list(pile)
    for _ in order:
        chance.draw(pile)
    (series,) = series_of(chance.throws)
    return series


def test_the_places_of_fairly_dealt_cards_are_independent_and_even():
    pile = cards("AH 2H 2S 2D 9C KD KS")
    seen = Counter(tuple(dealt(order, pile).results) for order in permutations(pile, 4))
    for length in range(1, 5):
        ways = [seen[places] for places in product(("low", "middle", "high"), repeat=length)]
        assert min(ways) == max(ways) > 0


def test_a_whole_deck_in_order_is_surprising_though_every_card_came_up_once():
    assert dealt(DECK, DECK).fit.p_value < 1e-9
    few = dealt(DECK[:14], DECK)
    assert few.fit is None and dealt(DECK[:15], DECK).fit


def test_twin_cards_are_left_out():
    series = dealt(["AH"], DECK * 2)
    assert not series.results and "1 card" in series.note
