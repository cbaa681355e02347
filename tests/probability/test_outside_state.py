"""What a function reads from outside itself can be edited, shared or random."""

import decimal
import random
from functools import cmp_to_key, partial, singledispatch
from operator import methodcaller

import numpy as np
import pandas as pd
import pytest

import dogfight_nb as df
from dogfight_nb.probability.recorded import Recorded


def registered(function):
    dispatcher = singledispatch(lambda item: item)
    dispatcher.register(int, function)
    return dispatcher


def in_an_array(function):
    functions = np.array([function])
    return lambda face: functions[0](face)


def in_a_series(function):
    class Holder:
        call = staticmethod(function)

    holders = pd.Series([Holder()])
    return lambda face: holders[0].call(face)


WRAPPERS = [registered, in_an_array, in_a_series, np.vectorize]
WRAPPERS += [partial(np.vectorize, otypes=[int]), lambda function: np.frompyfunc(function, 1, 1)]


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_the_random_module_is_found_inside_a_librarys_wrapper(wrap):
    noisy = wrap(lambda face: face + random.randint(0, 1))
    with pytest.raises(df.DogfightError, match="`random`"):
        df.experiment(lambda chance: int(noisy(chance.roll()))).exact()


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_an_answer_follows_an_edit_inside_a_librarys_wrapper(wrap):
    prize = 10
    pay = wrap(lambda face: prize * face)
    experiment = df.experiment(lambda chance: int(pay(chance.roll(2))))
    assert list(experiment.exact()) == [10, 20]
    prize = 7
    assert list(experiment.exact()) == [7, 14]


def test_an_answer_follows_an_edit_to_what_a_librarys_callable_holds():
    sign, wanted, prizes, line = 1, [1], pd.Series([1, 2]), np.poly1d([1, 0])
    key = cmp_to_key(lambda one, other: sign * (one - other))
    count, look_up = methodcaller("count", wanted), prizes.loc

    def rule(chance):
        return max(1, 2, key=key), count([[1]]), int(look_up[0]), int(line(chance.roll(1)))

    experiment = df.experiment(rule)
    assert list(experiment.exact()) == [(2, 1, 1, 1)]
    sign = -1
    assert list(experiment.exact()) == [(1, 1, 1, 1)]
    wanted.clear()
    assert list(experiment.exact()) == [(1, 0, 1, 1)]
    prizes[0] = 5
    assert list(experiment.exact()) == [(1, 0, 5, 1)]
    line[1] = 3
    assert list(experiment.exact()) == [(1, 0, 5, 3)]


def test_an_answer_follows_a_variable_in_a_query():
    cells = {"__name__": "__main__", "table": pd.DataFrame({"score": [1, 2, 3], "name": [*"abc"]})}
    exec("def rule(chance): return chance.choose(table.query('score > @cut').name)", cells)
    experiment = df.experiment(cells["rule"])
    for cells["cut"], names in ((1, ["b", "c"]), (2, ["c"])):
        assert list(experiment.exact()) == names


def test_an_answer_follows_the_precision_of_decimals():
    experiment = df.experiment(lambda chance: str(decimal.Decimal(chance.roll(1)) / 3))
    for digits in (2, 3):
        with decimal.localcontext(prec=digits):
            assert list(experiment.exact()) == ["0." + "3" * digits]


def test_trials_follow_a_helper_whose_cell_is_run_again():
    cells = {"__name__": "__main__"}
    exec("def size(cards): return 1\ndef rule(chance): return size(chance.shuffle('ab'))", cells)
    experiment = df.experiment(cells["rule"])
    assert list(experiment.sample(5, seed=1)) == [1]
    exec("def size(cards): return len(cards) if isinstance(cards, list) else 1", cells)
    assert list(experiment.sample(5, seed=1)) == [2]


@pytest.mark.parametrize("ask", [lambda e: e.exact(), lambda e: e.sample(10, seed=1)])
def test_a_card_cannot_be_changed(ask):
    def ace_high(chance):
        card = chance.draw(df.deck()[:4])
        card.value = 11
        return card.value

    with pytest.raises(df.DogfightError, match="card's value cannot be changed"):
        ask(df.experiment(ace_high))
    assert df.deck()[0].value == 1


def test_an_arrays_float_is_typed_as_it_is_meant_and_given_as_it_is_held():
    tenths = np.linspace(0, 1, 11)
    assert Recorded(["0.3"]).choose(tenths) == tenths[3] != 0.3
