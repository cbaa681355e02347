"""The ordinary mistakes of a teacher with a little Python."""

import random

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
        (forgets_the_count, "all that has changed"),
        (list_as_state, "tuples"),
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
