"""Programs that once got a wrong answer or ran away. .ci/pythons runs this on several Pythons."""

import itertools
import math
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction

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


@pytest.mark.parametrize("rule", [coins_in_a_set, with_slots, with_no_such_slot])
def test_the_answer_is_that_of_brute_force(rule):
    found, unknown = brute_force(rule, 100_000)
    kept = sum(found.values())
    assert not unknown
    assert dict(df.experiment(rule).exact()) == {end: ways / kept for end, ways in found.items()}
