"""The ordinary mistakes of a teacher with a little Python."""

import random
import traceback
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

import dogfight_nb as df

ASKS = (lambda e: e.exact(), lambda e: e.tree(), df.Lab)


def no_return(chance):
    chance.roll(6)


def forgets_the_count(chance):
    tosses, at = 1, chance.loop()
    while True:
        at()
        if chance.toss():
            return tosses
        tosses += 1


def forgets_the_score(chance):
    mine, yours, at = 0, 0, chance.loop()
    while mine < 3 and yours < 3:
        at(mine - yours)
        mine, yours = (mine + 1, yours) if chance.toss(0.6) else (mine, yours + 1)
    return mine == 3


def forgets_a_late_deadline(chance):
    at = chance.loop()
    for _ in range(60):
        at()
        if chance.toss(0.01):
            return "in time"
    return "late"


def list_as_state(chance):
    chance.loop()([1])


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        (lambda chance: random.randint(1, 6), "random module"),
        (lambda chance: random.random() < 1e-9, "random module"),
        (lambda chance: chance.roll, "Return a number"),
        (lambda chance: (chance.roll() for _ in range(2)), "Return a number"),
        (lambda chance: chance.roll(2, 6), r"total\(count, sides\)"),
        (lambda chance: chance.draw(range(5)), r"list\("),
        (no_return, "`return`"),
        (list_as_state, "tuples"),
        (lambda chance: np.random.default_rng().random() < 1e-9, "random module"),
        (lambda chance: chance.toss(30), "from 0 to 1"),
        (lambda chance: chance.toss("30%"), "as a number"),
        (lambda chance: chance.choose("ab", [1]), "one weight for each"),
        (lambda chance: chance.choose("ab", [0, 0]), "Every weight is 0"),
        (lambda chance: chance.roll([1, 2]), r"choose\("),
        (lambda chance: chance.draw(df.deck(), 5), r"deal\(pile, count\)"),
        (lambda chance: chance.deal([1], 2), "from 0 to 1"),
        (lambda chance: chance.given(lambda: True), "true or false"),
        (lambda chance: chance.given(chance.roll() > 6), "every given"),
        (lambda chance: float("nan"), "nan"),
    ],
)
def test_a_slip_is_named_and_never_given_an_exact_answer(rule, advice):
    for ask in (lambda e: e.exact(), df.Lab):
        with pytest.raises(df.DogfightError, match=advice):
            ask(df.experiment(rule))


@pytest.mark.parametrize("ask", ASKS)
def test_a_pile_made_outside_the_function_is_refused(ask):
    bag = ["red"] * 3 + ["blue"] * 2
    with pytest.raises(df.DogfightError, match="inside the function"):
        ask(df.experiment(lambda chance: chance.draw(bag)))


def test_a_mistyped_event_is_not_given_a_chance_of_nought():
    roll, shot = df.experiment("aces.roll"), df.experiment("aces.shot")
    for ask, event, advice in (
        (roll.exact().probability, (7, 11), r"\[7, 11\]"),
        (roll.exact().probability, "7", "Give 7"),
        (shot.exact().probability, "Shot_down", "Give 'shot down'"),
        (shot.sample(50, seed=1).estimate, "Miss", "Give 'miss'"),
    ):
        with pytest.raises(df.BadOption, match=advice):
            ask(event)
    assert shot.with_params(distance=1).exact().probability("out of range") == 0


def test_a_wrong_hint_changes_no_answer():
    def both_hearts(chance):
        return all(card.suit == "H" for card in chance.deal(df.deck(), 2, lambda card: card.rank))

    assert df.experiment(both_hearts).exact()[True] == Fraction(1, 17)
    assert df.experiment(forgets_the_count).exact()[3] == Fraction(1, 8)
    assert df.experiment(forgets_the_score).exact()[True] == Fraction(2133, 3125)
    assert df.experiment(forgets_a_late_deadline).exact()["late"] == Fraction(99, 100) ** 60


@pytest.mark.parametrize("ask", [*ASKS[:2], lambda e: e.sample(500, seed=1)])
@pytest.mark.parametrize("slip", ["divides by nought", "rolls no die"])
def test_an_error_points_at_the_teachers_line_and_shows_none_of_ours(ask, slip):
    def rule(chance):
        sides = chance.roll(20) - 7
        return 1 / sides if slip == "divides by nought" else chance.roll(abs(sides))

    with pytest.raises((ZeroDivisionError, df.BadOption)) as caught:
        ask(df.experiment(rule))
    frames = traceback.extract_tb(caught.tb)
    assert frames[-1].line.startswith("return 1 / sides")
    assert {each.filename for each in frames} == {__file__}


def test_the_lab_names_the_line_too():
    with pytest.raises(df.DogfightError, match=r"ZeroDivisionError.* at line \d+ .*1 / \(chance"):
        df.Lab(lambda chance: 1 / (chance.roll() - 3))


@pytest.mark.parametrize(
    ("pile", "cards", "wins", "hands"),
    [
        (df.deck(), 5, lambda hand: sum(c.rank == "K" for c in hand) == 4, 48),
        (df.deck(), 13, lambda hand: all(c.suit == "H" for c in hand), 1),
        (df.deck(), 5, lambda hand: {*hand} == {"10S", "JS", "QS", "KS", "AS"}, 1),
        (df.deck(), 5, lambda hand: all(c.picture for c in hand), comb(12, 5)),
        (range(1, 50), 6, lambda hand: sum(n % 7 == 0 for n in hand) > 4, 21 * 42 + 7),
        (range(1, 50), 6, lambda hand: sum(hand) == 150, 165_772),
        (range(1, 50), 6, lambda hand: set(hand) == {3, 11, 19, 24, 38, 42}, 1),
    ],
)
def test_a_rare_hand_that_alike_hides_has_its_true_chance(pile, cards, wins, hands):
    law = df.experiment(lambda chance: wins(chance.deal(list(pile), cards, lambda _: 0))).exact()
    assert law[True] == Fraction(hands, comb(len(pile), cards))


def test_a_shuffled_deck_can_be_drawn_and_dealt_from():
    def hearts(chance):
        deck = chance.shuffle(df.deck())
        hand = chance.deal(deck, 2, alike=lambda card: card.suit)
        return sum(card.suit == "H" for card in hand), len(deck)

    def drawn_then_the_top_then_drawn(chance):
        deck = chance.shuffle("abcd")
        return chance.draw(deck), deck[0], chance.draw(deck)

    assert df.experiment(hearts).exact()[2, 50] == Fraction(1, 17)
    law = df.experiment(drawn_then_the_top_then_drawn).exact()
    assert dict(law) == {
        (first, top, last): Fraction(1, 36)
        for first, top, last in product("abcd", repeat=3)
        if first not in (top, last)
    }


def test_a_refusal_names_what_stood_in_the_way():
    def rare_slip(chance):
        return 1 / (sum(chance.roll() for _ in range(12)) - 70)

    with pytest.raises(df.TooLarge, match=r"line \d+ of rare_slip.* raise ZeroDivision"):
        df.experiment(rare_slip).exact()
    with pytest.raises(AttributeError, match="chance source has no 'rol'"):
        df.experiment(lambda chance: chance.rol()).exact()
