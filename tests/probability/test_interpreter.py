"""Programs that once got a wrong answer or ran away. .ci/pythons runs this on several Pythons."""

import heapq
import itertools
import math
import random
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import pytest

import dogfight_nb as df
from dogfight_nb.probability import user_function
from dogfight_nb.probability.interpreter import bytecode
from tests.probability.brute_force import brute_force


def doubled(start, double):
    def rule(chance):
        value = start
        while chance.toss():
            value = double(value)
        return value == start

    return rule


def doubled_where_the_interpreter_cannot_follow(chance):
    text = "ab"
    with nullcontext():
        while chance.toss():
            text += text
    return len(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule",
    [
        doubled(2, lambda number: number * number),
        doubled(Fraction(2, 3), lambda number: number * number),
        doubled("ab", lambda text: text + text),
        doubled([1], lambda items: items + items),
        doubled((1,), lambda items: (items, items)),
        doubled_where_the_interpreter_cannot_follow,
        lambda chance: 10**10 ** chance.roll(12),
        lambda chance: math.factorial(10 ** chance.roll(9)),
        lambda chance: len([0] * 10 ** (5 + chance.roll())),
        lambda chance: sum(range(10 ** (5 + chance.roll()))),
        lambda chance: "a".ljust(10 ** chance.roll(11)),
        lambda chance: round(Fraction(1, 3), 10 ** chance.roll(9)),
        lambda chance: len(list(itertools.permutations(range(10 + chance.roll())))),
        lambda chance: sum(chance.toss(Fraction(1, 10**300)) for _ in range(1000)),
    ],
)
def test_a_value_that_would_fill_the_memory_is_refused(rule):
    with pytest.raises(df.TooLarge, match=r"At line \d+ of "):
        df.experiment(rule).exact()


def test_a_long_loop_on_a_rare_branch_is_stopped(monkeypatch):
    monkeypatch.setattr(user_function, "STEPS_TO_INTERPRET", 100_000)
    monkeypatch.setattr(user_function, "_STEPS_IN_A_LONG_RUN", 50_000)
    monkeypatch.setattr("dogfight_nb.probability.guard.MOST_LINES", 10_000)

    def rule(chance):
        total = 0
        if chance.roll() == 6:
            for number in range(10**11):
                total += number
        return total

    with pytest.raises(df.DogfightError, match="still running"):
        df.experiment(rule).exact()


def test_work_that_cannot_be_counted_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(user_function, "MOST_SECONDS", -1)
    with pytest.raises(df.TooLarge):
        df.experiment(lambda chance: chance.roll()).exact()


def test_an_unknown_python_answers_small_questions_and_is_named_in_a_refusal(monkeypatch):
    monkeypatch.setattr(bytecode, "NEWEST_PYTHON", (3, 0))

    def dice(chance, count):
        return sum(chance.roll() for _ in range(count))

    assert df.experiment(dice, count=3).exact()[10] == Fraction(1, 8)
    assert "a die" in repr(df.experiment(dice, count=20).tree())
    with pytest.raises(df.TooLarge, match=rf"The cause is CPython 3\.{sys.version_info.minor}"):
        df.experiment(dice, count=20).exact()


@dataclass(frozen=True)
class Coin:
    worth: int


@dataclass(slots=True)
class Purse:
    worth: int = 0


FULL_PURSE = Purse(10)


def coins_in_a_set(chance):
    return len({Coin(chance.roll(3)) for _ in range(3)})


def with_slots(chance):
    purse = Purse()
    for _ in range(3):
        purse.worth += chance.roll(2)
    return purse.worth + FULL_PURSE.worth


def with_no_such_slot(chance):
    try:
        Purse().owner = chance.roll(2)
    except AttributeError:
        return "no slot"
    return "set"


def sorted_while_empty(chance):
    rolls = [chance.roll(3) for _ in range(3)]
    rolls.sort(key=rolls.count)
    return rolls[-1] == rolls[-2]


def cleared_and_filled_again(chance):
    seen = set()
    seen.add(chance.roll(3))
    roll = chance.roll(3)
    was_seen = roll in seen
    seen.clear()
    seen.add(chance.roll(3))
    seen.add(roll)
    return was_seen, len(seen)


def nan_in_a_hand(chance):
    return str(max(card * math.inf for card in chance.deal([0, 1, -1, 2], 2)))


def nan_in_a_list(chance):
    numbers = [float(chance.choose(["nan", "1", "2"])) for _ in range(3)]
    return str(sorted(numbers)), len(set(numbers))


def spent_zip(chance):
    rolls = iter([chance.roll(2) for _ in range(4)])
    pairs = zip(rolls, [1], strict=False)
    return len([*pairs, *pairs]), len([*rolls])


def shuffle_is_a_list(chance):
    match chance.shuffle([1, 2, 3]):
        case list(row):
            return row[0]
    return "no list"


def shuffle_as_a_heap(chance):
    heapq.heapify(row := chance.shuffle([1, 2, 3]))
    return row[1]


def attribute_of_the_class_alone(chance):
    try:
        return Purse().__name__
    except AttributeError:
        return chance.roll(2)


MIXED = df.Distribution({"a": 2, 1: 1, None: 1})


def function_as_an_event(chance):
    return chance.choose(MIXED.count(lambda outcome: outcome == "a", 2))


def generator_of_one_list(chance):
    def rows():
        row = []
        for _ in range(2):
            row.append(chance.roll(2))
            yield row

    return len(sum(rows(), []))  # noqa: RUF017


def set_less_a_dicts_keys(chance):
    missing = {1, 2, 3}
    missing -= {chance.roll(3): "seen", chance.roll(3): "seen"}.keys()
    return len(missing)


def list_in_a_text(chance):
    try:
        return ["a"] in chance.choose(["ab", "cd"])
    except TypeError:
        return "only text is in a text"


def object_as_a_missing_key(chance):
    try:
        return {1: 2}.pop(Player(chance.roll(2)))
    except KeyError:
        return "missing"


def equal_but_not_the_same(chance):
    one, other = (1, chance.roll(1)), (1, chance.roll(1))
    return chance.draw([one, other]) is one


def six_hats_with_two_alike(chance):
    row = chance.shuffle([0, 1, 2, 3, 4, 5, 5])
    return sum(hat == owner for owner, hat in enumerate(row))


def set_of_lists(chance):
    rows = [[chance.roll(2)] for _ in range(2)]
    try:
        set(rows)
    except TypeError:
        return "no hash"
    return "a set"


def large_floats(chance):
    return 1e12 + chance.roll() / 2


def compound_growth(chance):
    wealth = 1e12
    for _ in range(20):
        wealth *= chance.choose([1.7, 2.9])
    return wealth


@pytest.mark.parametrize(
    "rule",
    [
        *(coins_in_a_set, with_slots, with_no_such_slot, sorted_while_empty, spent_zip),
        *(cleared_and_filled_again, nan_in_a_hand, nan_in_a_list, shuffle_is_a_list, large_floats),
        *(shuffle_as_a_heap, attribute_of_the_class_alone, function_as_an_event),
        *(generator_of_one_list, set_less_a_dicts_keys, list_in_a_text),
        *(object_as_a_missing_key, equal_but_not_the_same, six_hats_with_two_alike, set_of_lists),
    ],
)
def test_the_answer_is_that_of_brute_force(rule):
    found, unknown = brute_force(rule, 100_000)
    kept = sum(found.values())
    assert not unknown
    assert dict(df.experiment(rule).exact()) == {end: ways / kept for end, ways in found.items()}
    assert set(df.experiment(rule).sample(20, seed=1)) <= set(found)


class Player:
    def __init__(self, number):
        self.number = number


def last_in_a_set_of_objects(chance):
    alive = {Player(number) for number in range(5)}
    while len(alive) > 1:
        alive.remove(chance.choose(list(alive)))
    return alive.pop().number


def set_of_functions_where_the_interpreter_cannot_follow(chance):
    with nullcontext():
        return chance.choose({lambda: 1, lambda: 2})()


@cache
def cached_pile():
    return [1, 2, 3]


def halved_stake(chance):
    stake = 1.0
    for _ in range(50):
        if chance.toss(0.9):
            stake /= 2
    return stake


class Ace(NamedTuple):
    suit: str

    @property
    def value(self):
        return random.choice([1, 11])


class Tickets:
    __slots__ = ("__taken",)

    def __init__(self):
        self.__taken = 0

    def take(self):
        with nullcontext():
            self.__taken += 1
        return self.__taken


TICKETS = Tickets()


class Side(Enum):
    HEADS = 1

    @staticmethod
    def tossed():
        return random.random() < 0.5


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (last_in_a_set_of_objects, "a set of objects"),
        (lambda chance: chance.choose({lambda: 1, lambda: 2})(), "a set of functions"),
        (lambda chance: next(chance.draw({iter([1]), iter([2])})), "or iterators"),
        (lambda chance: min(Player(1), Player(2), key=str).number, "as text"),
        (set_of_functions_where_the_interpreter_cannot_follow, "makes a set"),
        (lambda chance: chance.draw(cached_pile()), "a cache"),
        (lambda chance: (chance.roll(2) / 4) ** 25, "so small"),
        (lambda chance: chance.toss() * 0.5**50, "so small"),
        (halved_stake, "rounding error"),
        (compound_growth, "rounding error"),
        (lambda chance: 1e15 + chance.roll() / 2, "rounding error"),
        (lambda chance: chance.toss(1 - 1e-14), "where 1 was meant"),
        (lambda chance: TICKETS.take() + chance.roll(), "made outside"),
        (lambda chance: chance.choose([Ace("H"), Ace("S")]).value, "`random`"),
        (lambda chance: Side.HEADS.tossed(), "`random`"),
        (lambda chance: chance.choose([0, 1]) * math.inf, "nan"),
    ],
)
def test_what_has_no_sure_answer_is_refused(rule, reason):
    with pytest.raises(df.DogfightError, match=reason):
        df.experiment(rule).exact()


def test_a_dict_of_weights_is_looked_up_by_the_cards_of_a_hand():
    def rule(chance):
        return chance.choose(chance.deal([0, 1, 2], 2), weights={0: 1, 1: 2, 2: 7})

    assert df.experiment(rule).exact()[0] == (Fraction(1, 3) + Fraction(1, 8)) / 3


def test_a_tree_joins_no_branches_of_a_function_that_the_interpreter_cannot_follow(monkeypatch):
    monkeypatch.setattr(user_function, "_STEPS_TO_GROW_A_TREE", 1)

    def rule(chance):
        first = chance.roll()
        try:
            return 0 // (chance.roll() - 1)
        except ZeroDivisionError:
            return first

    assert len(df.experiment(rule).tree().unfolded().children) == 6


def test_an_answer_is_worked_out_again_after_autoreload(monkeypatch):
    monkeypatch.setattr(user_function, "_STEPS_WORTH_REMEMBERING", 0)

    def prize(roll):
        return roll

    experiment = df.experiment(lambda chance: prize(chance.roll()))
    assert max(experiment.exact()) == 6
    prize.__code__ = (lambda roll: 2 * roll).__code__
    assert max(experiment.exact()) == 12


def test_a_state_with_two_futures_is_not_given_the_chance_of_one():
    def rule(chance):
        before, now, at = False, False, chance.loop()
        while True:
            at(int(now))
            before, now = now, chance.toss(0.9 if before == now else 0.2)

    settled = df.experiment(rule).chain().stationary()
    assert settled.probability(lambda state: state[0] == 1) == Fraction(27, 44)
    with pytest.raises(df.BadOption, match="several futures"):
        settled.probability(1)


def test_a_tree_names_a_choice_as_it_was_before_it_was_drawn_from():
    def boxes(chance):
        return chance.draw(chance.choose([["g", "g"], ["g", "s"], ["s", "s"]]))

    names = [branch.name for branch in df.experiment(boxes).tree().unfolded().children]
    assert [name.count("g") + name.count("s") for name in names] == [2, 2, 2]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="Earlier Pythons raise a TypeError.")
def test_an_enumeration_holds_its_members_values():
    odd = Enum("odd", {"ONE": 1, "THREE": 3})
    assert df.experiment(lambda chance: chance.roll(3) in odd).exact()[True] == Fraction(2, 3)


@pytest.mark.parametrize("pick", [lambda chance: chance.choose, lambda chance: chance.draw])
def test_a_tree_can_name_a_choice_between_shuffles(pick):
    def rule(chance):
        return pick(chance)([chance.shuffle("ab"), chance.shuffle("cd")])[0]

    assert "a shuffled list" in repr(df.experiment(rule).tree())
