"""Words come in the order of the tree, however the answer is worked out."""

import pytest

import dogfight_nb as df
from dogfight_nb.probability import user_function


def later_die_first(chance):
    first, second = chance.roll(), chance.roll()
    return "second" if second > 3 else "first" if first > 3 else "neither"


def three_doors(chance):
    prize = chance.choose([1, 2, 3])
    chance.given(chance.choose([door for door in (2, 3) if door != prize]) == 3)
    return "stay" if prize == 1 else "switch"


def none_or_a_number(chance):
    first, second = chance.roll(3), chance.roll(3)
    return None if second == 3 else first


def duel(chance):
    while True:
        for player in ("first", "second"):
            if chance.roll() == 6:
                return player


@pytest.mark.parametrize("is_interpreted", [True, False])
@pytest.mark.parametrize(
    ("rule", "order"),
    [
        (later_die_first, ["neither", "second", "first"]),
        (three_doors, ["stay", "switch"]),
        (none_or_a_number, [1, None, 2, 3]),
    ],
)
def test_both_methods_give_the_order_of_the_tree(rule, order, is_interpreted, monkeypatch):
    monkeypatch.setattr(user_function, "knows_this_python", lambda: is_interpreted)
    assert list(df.experiment(rule).exact()) == order


def test_an_endless_tree_is_gone_round_once():
    assert list(df.experiment(duel).exact()) == ["second", "first"]
