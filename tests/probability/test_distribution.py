"""Distributions: outcomes, events, arithmetic and tails."""

import copy
import itertools
import math
import operator
import pickle
from fractions import Fraction as F

import icepool
import numpy as np
import pytest
from scipy import stats

import dogfight_nb as df
from dogfight_nb.probability.outcomes import as_fraction, as_outcome

DIE = df.Distribution(dict.fromkeys(range(1, 7), 1))
COIN = df.Distribution({True: 1, False: 1})
PAIR = df.Distribution(dict.fromkeys(itertools.product(DIE, DIE), 1))
WORDS = df.Distribution({"hit": 1, "miss": 2})
WAIT = df.Distribution({n: F(1, 2**n) for n in range(1, 41)}, tail=F(1, 2**40))


@pytest.mark.parametrize(
    ("number", "meant"),
    [
        (0.3, F(3, 10)),
        (0.1 + 0.2, F(3, 10)),
        (0.1 + 0.2 - 0.3, 0),
        (100.1 - 100, F(1, 10)),
        (76 / 30, F(38, 15)),
        (1 - 2 / 3, F(1, 3)),
        (1.1**7, F(11, 10) ** 7),
        (3 * 1e-20, F(3, 10**20)),
        (np.float32(0.1), F(1, 10)),
        (np.int8(100), 100),
    ],
)
def test_a_float_means_the_number_that_was_typed(number, meant):
    assert as_fraction(number) == meant
    assert as_outcome(number) == float(meant) and type(as_outcome(number)) in (int, float)


def test_a_float_with_no_simple_meaning_is_left_alone():
    for number in (2**0.5, 6.0**-30, float("inf"), 0.123456789012345):
        assert as_outcome(number) == number


def test_weights_may_be_floats_zeros_or_numpys():
    assert df.Distribution({0: 0.3, 1: 0.7, 2: 0}) == {0: F(3, 10), 1: F(7, 10)}
    huge = df.Distribution(dict(zip(np.arange(3), np.full(3, 2**62), strict=True)))
    assert repr(huge) == "{0: 1/3, 1: 1/3, 2: 1/3}"


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: -1, 2: 2}, {1: "a"}, {1: float("nan")}, [1]])
def test_impossible_weights_are_refused(weights):
    with pytest.raises(df.BadOption):
        df.Distribution(weights)


def test_float_outcomes_meet_in_any_order():
    thrice = df.Distribution({0.1: 1, 0.2: 1, 0.3: 1}).repeated(3)
    assert thrice[0.6] == thrice[F(3, 5)] == thrice.probability([0.1 + 0.2 + 0.3]) == F(7, 27)
    assert (DIE.repeated(3) / 3).mean() == F(7, 2)
    assert (DIE / F(10))[0.1] == F(1, 6)


def test_an_event_may_be_any_collection():
    for event in (np.arange(4, 9), (n for n in DIE if n > 3), {4: 0, 5: 0, 6: 0}, range(4, 10**18)):
        assert DIE.probability(event) == F(1, 2)
    assert PAIR.probability([[6, 6], np.array([1, 2])]) == F(2, 36)
    assert DIE.probability(np.int64(2)) == F(1, 6)
    assert DIE.probability(7) == DIE.probability([]) == WORDS.probability("jam") == 0


@pytest.mark.parametrize(
    ("law", "event", "advice"),
    [
        (PAIR, [6, 6], r"Give \(6, 6\)"),
        (PAIR, (6, 6, 6), r"Give \(1, 1\)"),
        (PAIR, range(7, 13), r"Give \(1, 1\)"),
        (COIN, "heads", "Give False or True"),
        (WORDS, 1, "Give 'hit' or 'miss'"),
        (WORDS, ["Hit"], "Give 'hit'"),
        (DIE, "six", "Give 1, 2"),
        (DIE, itertools.count(7), "give a function"),
    ],
)
def test_an_event_that_can_match_nothing_is_refused(law, event, advice):
    with pytest.raises(df.BadOption, match=advice):
        law.probability(event)


@pytest.mark.parametrize("name", ["add", "sub", "mul", "floordiv", "mod", "pow"])
def test_arithmetic_agrees_with_icepool(name):
    operation, bent = getattr(operator, name), {1: 3, 2: 1, 5: 2}
    ours = [(DIE, df.Distribution(bent)), (DIE, 4), (np.int64(9), DIE)]
    theirs = [(icepool.d6, icepool.Die(bent)), (icepool.d6, 4), (9, icepool.d6)]
    for mine, peer in zip(ours, theirs, strict=True):
        expected = operation(*peer)
        assert operation(*mine) == {each: expected.probability(each) for each in expected}


def test_sums_signs_and_slips_of_arithmetic():
    assert sum([DIE] * 3) == DIE.repeated(3) != DIE * 3
    assert abs(-DIE) == DIE and (-DIE).mean() == F(-7, 2)
    with pytest.raises(df.BadOption, match="divide by 0"):
        1 / (DIE - 1)
    with pytest.raises(df.BadOption, match="needs numbers"):
        WORDS * 2


def test_spread_cumulative_chances_and_quantiles_are_scipys():
    law, peer = df.Distribution({0: 0.7, 1: 0.3}).repeated(20), stats.binom(20, 0.3)
    assert law.sd() == pytest.approx(peer.std())
    for at in (-1, 0, 5.5, 6, 20, float("inf")):
        assert float(law.cdf(at)) == pytest.approx(peer.cdf(at))
    for share in (0.001, 0.25, 0.5, 0.975, 1):
        assert law.quantile(share) == peer.ppf(share)
    assert (DIE.quantile(0), DIE.quantile(0.5), DIE.quantile(1 / 3)) == (1, 3, 2)
    with pytest.raises(df.BadOption, match="from 0 to 1"):
        DIE.quantile(50)


def test_all_that_is_made_from_an_answer_keeps_its_tail():
    assert WAIT[3] == F(1, 8) and DIE.tail == 0
    late = WAIT.given(lambda n: n > 30)
    assert (late[31], late.tail) == (F(1, 2), F(1, 2**10))
    laws = WAIT, late, WAIT.map(bool), WAIT + DIE, WAIT * WAIT, WAIT.count(1, 5), WAIT.repeated(2)
    for law in laws:
        assert sum(law.values()) + law.tail == 1 and law.tail
    assert WAIT.count(1, 5)[5] == F(1, 32)
    numbers = WAIT[3], WAIT.cdf(2), WAIT.mean(), WAIT.variance(), WAIT.sd(), WAIT.test([1, 2])
    numbers += 1 - WAIT[3], F(1, 2) * WAIT.mean(), WAIT.sd() / 2, copy.deepcopy(WAIT[1] + WAIT[2])
    assert numbers[-1] == F(3, 4) and "9.1e-13" in repr(numbers[-1])
    for made in (*laws, *numbers):
        assert "tail" in repr(made) and repr(pickle.loads(pickle.dumps(made))) == repr(made)
    assert (
        repr(WAIT.sd()) == "at least ≈1.41421 (a bound: it leaves out a tail with chance 9.1e-13)"
    )
    assert "tail" in WAIT._repr_html_() and "tail" in WAIT.to_frame()
    with pytest.raises(df.BadOption, match="tail"):
        WAIT.quantile(1)


def test_a_comparison_or_a_missing_outcome_says_what_would_work():
    with pytest.raises(TypeError, match=r"die\.probability"):
        assert DIE >= 3
    with pytest.raises(KeyError, match="not a possible outcome"):
        DIE[7]
    with pytest.raises(KeyError, match="too rare to be listed"):
        WAIT[500]
    assert DIE.get(7) is None


def test_weights_that_are_all_tiny_keep_their_proportions():
    likelihoods = {"fair": 0.5**50, "bent": 3 * 0.5**51}
    assert df.Distribution(likelihoods)["fair"] == F(2, 5)
    tiny, whole = (
        df.experiment(lambda chance, among=among: chance.choose(among)).sample(50, seed=1)
        for among in (likelihoods, {"fair": 2, "bent": 3})
    )
    assert dict(tiny) == dict(whole)


def test_fractions_of_numpy_integers_do_not_overflow():
    weights = [F(count, np.int64(6)) for count in np.arange(1, 4)]

    def share_of_heads(chance):
        return F(np.int64(sum(chance.toss(0.37) for _ in range(10))), 10)

    assert df.experiment(lambda chance: chance.choose("abc", weights)).exact()["b"] == F(1, 3)
    assert df.experiment(lambda chance: chance.toss(F(1, np.int64(6)))).exact()[True] == F(1, 6)
    assert df.Distribution(dict(enumerate(weights))).repeated(30)[0] == F(1, 6**30)
    assert df.experiment(share_of_heads).exact().mean() == F(37, 100)


@pytest.mark.parametrize(("win", "draw"), [(0.7, 0.3), (0.8, 0.2)])
def test_a_weight_that_is_what_rounding_leaves_of_0_is_0(win, draw):
    assert 1 - win - draw != 0
    ends = df.Distribution({"win": win, "draw": draw, "lose": 1 - win - draw})
    assert dict(ends) == {"win": F(str(win)), "draw": F(str(draw))}


@pytest.mark.parametrize(
    "work_out",
    [
        lambda: DIE.map(lambda face: 0.5 ** (face + 45)),
        lambda: df.Distribution({0.5: 1, 2: 1}).repeated(100, operator.mul),
        lambda: df.Distribution({0.6: 1, 1.5: 1}).repeated(100, operator.mul),
    ],
)
def test_floats_that_rounding_would_join_or_split_are_refused(work_out):
    with pytest.raises(df.BadOption, match="Work in Fractions"):
        work_out()


def test_ordinary_float_arithmetic_is_not_refused():
    assert DIE.map(lambda face: face * 0.1 - 0.3)[0] == F(1, 6)
    assert len((DIE * 0.1 - 0.3).repeated(40)) == 201
    assert len(df.Distribution({0.6: 1, 1.5: 1}).repeated(40, operator.mul)) == 41


def test_operators_work_with_the_numbers_as_typed():
    weights = df.Distribution(dict.fromkeys([12500.1, 12500.2, 12500.3], 1))
    assert (weights - weights)[0.1] == F(2, 9)
    assert (weights - 12500).cdf(0.1) == F(1, 3)
    assert list((weights - 12500) // 0.1) == [1, 2, 3]


def test_weights_that_dwindle_keep_their_tiny_end():
    st_petersburg = df.Distribution({2**tosses: 0.5**tosses for tosses in range(1, 51)})
    assert float(st_petersburg.mean()) == pytest.approx(50)


def profit(chance):
    money = 1000.0
    for _ in range(8):
        money += chance.choose([-1, 0.95])
    return money - 1000


@pytest.mark.parametrize(
    "ask",
    [
        lambda: df.experiment(profit).exact().probability(-0.2),
        lambda: df.experiment(lambda chance: 12500.1 - 12500 * chance.toss()).exact().given(0.1),
        lambda: df.experiment(lambda chance: math.cos(chance.roll(4) * math.pi / 2)).exact(),
        lambda: DIE.map(lambda face: math.cos(face * math.pi / 2)).probability(0),
    ],
)
def test_an_outcome_that_rounding_has_moved_is_not_given_a_chance_of_0(ask):
    with pytest.raises(df.BadOption, match="rounding error"):
        ask()
