"""Estimates, intervals and tests of fit, against SciPy."""

import pickle
from itertools import product

import pandas as pd
import pytest
from scipy import stats

import dogfight_nb as df
from dogfight_nb.probability.estimates import t_reach
from dogfight_nb.probability.fit import chi_squared_tail
from dogfight_nb.probability.sample import Sample

DIE = df.Distribution(dict.fromkeys(range(1, 7), 1))
ROLL = df.experiment("aces.roll")
LEVELS = 0.5, 0.9, 0.95, 0.999


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (7, 10), (10, 10), (6667, 10_000)])
def test_the_interval_is_scipys_wilson(hits, trials):
    for level in LEVELS:
        expected = stats.binomtest(hits, trials).proportion_ci(level, method="wilson")
        found = Sample.of({"hit": hits, "miss": trials - hits}).estimate("hit", confidence=level)
        assert pickle.loads(pickle.dumps(found)).interval == pytest.approx(tuple(expected))
        assert f"{100 * level:g}% interval" in repr(found) and found == (hits, trials)


def test_a_rare_event_is_shown_with_enough_digits():
    rare = Sample({"yes": 13, "no": 99_987})
    assert repr(rare.estimate("yes")) == "estimated 0.013% (95% interval 0.008% to 0.022%)"
    assert repr(rare.estimate("no")) == "estimated 99.987% (95% interval 99.978% to 99.992%)"
    assert "0.013% (0.008–0.022%)" in rare._repr_html_()


def test_students_t_and_the_chi_squared_tail_are_scipys():
    for level, freedom in product(LEVELS, (1, 2, 3, 10, 99, 100, 10**6)):
        assert t_reach(level, freedom) == pytest.approx(stats.t.ppf((1 + level) / 2, freedom))
    for statistic, freedom in product((0, 0.3, 4, 11.07, 90, 4000), (1, 2, 5, 10, 99)):
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_squared_tail(statistic, freedom) == pytest.approx(expected, abs=1e-12)


def test_the_mean_its_interval_and_the_spread_are_scipys():
    sample = ROLL.sample(40, seed=1)
    results = [each for each, count in sample.items() for _ in range(count)]
    assert (sample.mean(), sample.sd()) == pytest.approx((sum(results) / 40, stats.tstd(results)))
    expected = stats.ttest_1samp(results, 0).confidence_interval(0.99)
    assert sample.mean(confidence=0.99).interval == pytest.approx(tuple(expected))
    assert repr(Sample({1: 5, 2: 5}).mean()) == "estimated 1.50 (95% interval 1.12 to 1.88)"


def test_a_sample_takes_conditions_and_new_outcomes():
    sample = ROLL.sample(200, seed=1)
    assert sample["never seen"] == 0 and "never seen" not in sample
    assert sample.given(range(11, 13)).estimate(12) == (sample[12], sample[11] + sample[12])
    assert sample.map(lambda total: total == 7) == {False: 200 - sample[7], True: sample[7]}


@pytest.mark.parametrize(
    ("ask", "advice"),
    [
        (lambda: Sample({1: 2}).estimate(1, confidence=95), "such as 0.99"),
        (lambda: Sample({True: 2}).estimate("heads"), "Give True"),
        (lambda: Sample({"a": 2}).mean(), "needs numbers"),
        (lambda: Sample().mean(), "1 or more trials"),
        (lambda: Sample({1: 1}).sd(), "2 or more trials"),
        (lambda: DIE.test({}), "nothing to test"),
        (lambda: DIE.test({1: 0.5, 2: 0.5}), "whole numbers"),
        (lambda: DIE.test({"1": 4}), "Give 1"),
    ],
)
def test_a_slip_is_told_what_would_work(ask, advice):
    with pytest.raises(df.BadOption, match=advice):
        ask()


def test_plenty_of_results_get_pearsons_test():
    sample, law = ROLL.sample(1000, seed=1), ROLL.exact()
    expected = stats.chisquare(list(sample.values()), [1000 * float(p) for p in law.values()])
    assert sample.test(law)[:3] == pytest.approx((expected.pvalue, expected.statistic, 10))
    results = [each for each, count in sample.items() for _ in range(count)]
    for data in (results, pd.Series(results), pd.Series(results).value_counts()):
        assert law.test(data) == sample.test(law)


def test_few_results_get_an_exact_test():
    found = df.Distribution({"hit": 7, "miss": 17}).test({"hit": 7, "miss": 3})
    assert found.p_value == pytest.approx(stats.binomtest(7, 10, 7 / 24).pvalue)
    assert "exact" in repr(found)
    coin = df.Distribution({"H": 1, "T": 1})
    for heads, tosses in ((8, 10), (530, 1000), (500_900, 10**6)):
        found = coin.test({"H": heads, "T": tosses - heads})
        assert found.p_value == pytest.approx(stats.binomtest(heads, tosses).pvalue, rel=3e-3)
    peer = stats.multinomial(6, [0.2, 0.3, 0.5])
    every = peer.pmf([(a, b, 6 - a - b) for a in range(7) for b in range(7 - a)])
    found = df.Distribution({"a": 2, "b": 3, "c": 5}).test({"a": 4, "c": 2})
    assert found.p_value == pytest.approx(every[every <= peer.pmf([4, 0, 2]) * 1.000001].sum())
    assert DIE.test([1, 7]).p_value == 0


def test_rare_outcomes_are_joined_so_that_a_true_law_fails_one_time_in_twenty():
    four = df.experiment(lambda chance: chance.total(4))
    found = [four.sample(60, seed=seed).test(four.exact()) for seed in range(200)]
    assert 3 <= sum(each.p_value < 0.05 for each in found) <= 19
    assert "joined" in repr(found[0])
    assert four.sample(60, seed=1).test(four.exact().map(lambda n: min(24, n + 3))).p_value < 0.01
